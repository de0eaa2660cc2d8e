import type { ReactNode } from 'react';
import type { SentinelPicture } from '../../../../engine/sentinel/picture';
import { useLanguage, useMessages } from '../../../i18n';
import { keyName } from '../../../views/kit/rich';
import { shortTime } from '../../../views/marks/short-time';
import type { DetailProps } from '../../part';
import styles from './Beliefs.module.css';
import { MESSAGES } from './messages';
import { Ranking } from './Ranking';
import { Stages } from './Stages';

/** What one Sentinel believes of each master that it watches. */
export function Beliefs({ detail, node, nameOf }: DetailProps<SentinelPicture>): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  return (
    <div className={styles.beliefs}>
      {detail.tiltLeftMs !== null && (
        <p className={styles.tilt}>{text.tilt(shortTime(detail.tiltLeftMs, language))}</p>
      )}
      {detail.groups.length === 0 && <p>{text.watchesNothing}</p>}
      {detail.groups.map((group) => (
        <div key={group.name} className={styles.group}>
          <p>
            {keyName(group.name)} {text.answer(nameOf(group.answer), group.configEpoch)}
          </p>
          <Stages group={group} epoch={detail.epoch} ownName={nameOf(node.address)} nameOf={nameOf} />
          {group.choice !== null && (
            <Ranking
              title={text.rankingThen(group.choice.epoch)}
              ranking={group.choice.ranking}
              nameOf={nameOf}
            />
          )}
          {(group.choice === null || group.failover === null) && (
            <Ranking title={text.rankingNow} ranking={group.ranking} nameOf={nameOf} />
          )}
        </div>
      ))}
    </div>
  );
}
