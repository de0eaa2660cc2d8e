import { type ReactNode, useState } from 'react';
import type { Claim } from '../../lessons/drill/claims/claim';
import { type Judgement, JUDGEMENTS, type Mark, markClaim } from '../../lessons/drill/marks';
import type { Move } from '../../lessons/format';
import { useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Bench, play, session } from './Bench';
import { MESSAGES } from './messages';
import { type CardProps, Choices, Feedback, Sheet, Worded } from './parts';
import styles from './Round.module.css';

const ENGINE_VERSION = '7.0.15';

export function ClaimCard({ claim, ...card }: CardProps & { claim: Claim }): ReactNode {
  const text = useMessages(MESSAGES);
  const [given, setGiven] = useState<Judgement | null>(null);
  const [isOnStage, setOnStage] = useState(false);
  const { proof } = claim;
  const judge = (judgement: Judgement): void => {
    setGiven(judgement);
    card.onMark(markClaim(claim, judgement));
  };
  const markOf = (judgement: Judgement): Mark | undefined => {
    const mark = markClaim(claim, judgement);
    return judgement === given || mark === 'right' ? mark : undefined;
  };
  const show = async (script: Move[]): Promise<void> => {
    setOnStage(true);
    const experiment = await session.enqueue(() => session.engine.experimentOf(script));
    if (experiment) await play(experiment);
  };
  const verdict =
    claim.verdict === 'outdated' ? text.heldUntil(claim.heldUntil) : text.verdicts[claim.verdict];
  const sheet = (
    <Sheet {...card}>
      <p className={styles.context}>{text.inVersion(claim.version ?? ENGINE_VERSION)}</p>
      <p className={styles.question}>
        <Worded text={claim.says} />
      </p>
      <Choices
        choices={JUDGEMENTS}
        label={(judgement) => text.judgements[judgement]}
        onChoose={judge}
        markOf={card.mark && markOf}
      />
      {card.mark && (
        <Feedback mark={card.mark}>
          <p>
            <b>{verdict}</b> <Worded text={claim.truth} />
          </p>
          {card.mark === 'dated' && <p>{text.datedAdvice}</p>}
          {proof && (
            <Button onClick={() => void show(proof.script)}>
              <Icon name="play" /> {text.seeItRun}
            </Button>
          )}
        </Feedback>
      )}
    </Sheet>
  );
  return isOnStage ? <Bench summary={verdict}>{sheet}</Bench> : <div className={styles.alone}>{sheet}</div>;
}
