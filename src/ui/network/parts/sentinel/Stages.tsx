import type { ReactNode } from 'react';
import type { GroupPicture } from '../../../../engine/sentinel/picture';
import { useLanguage, useMessages } from '../../../i18n';
import { shortTime } from '../../../views/marks/short-time';
import styles from './Beliefs.module.css';
import { MESSAGES } from './messages';

/** A reply is always on its way for a moment. */
const NOTICEABLE_SILENCE_MS = 50;

interface StagesProps {
  group: GroupPicture;
  /** The Sentinel's current epoch. */
  epoch: number;
  ownName: string;
  nameOf: (address: string) => string;
}

interface StageProps {
  title: string;
  /** Redis's word for having got this far, or null if it has not. */
  reached: string | null;
  meaning: 'evicted' | 'moving' | 'examined';
  children: ReactNode;
}

/** The four hurdles between a silent master and a new one, each with the count that it turns on. */
export function Stages({ group, epoch, ownName, nameOf }: StagesProps): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const { belief, silenceMs, downAfterMs, quorum, peers, failover, votesNeeded, holdOffMs } = group;
  const master = nameOf(group.master);
  const time = (ms: number): string => shortTime(ms, language);

  const opinions = [
    { label: text.itself, counts: true },
    ...peers.map(({ address, isDown, saysMasterIsDown: counts }) => {
      const otherwise = isDown ? text.unreachable : text.saysUp;
      return { label: `${nameOf(address)} ${counts ? text.saysDown : otherwise}`, counts };
    }),
  ];
  const votersByCandidate = new Map<string | null, string[]>();
  for (const { name, vote } of [
    { name: ownName, vote: group.vote },
    ...peers.map(({ address, vote }) => ({ name: nameOf(address), vote })),
  ]) {
    if (vote?.epoch !== epoch) continue;
    votersByCandidate.set(vote.candidate, [...(votersByCandidate.get(vote.candidate) ?? []), name]);
  }
  const isElected = failover !== null && failover.state !== 'wait_start';

  return (
    <ol className={styles.stages}>
      <Stage title={text.sdown} reached={belief === 'up' ? null : 'sdown'} meaning="moving">
        <p>
          {silenceMs < NOTICEABLE_SILENCE_MS ? text.answers(master) : text.silent(master, time(silenceMs))}
        </p>
        <span className={styles.meter} aria-hidden>
          <span style={{ width: `${Math.min(1, silenceMs / downAfterMs) * 100}%` }} />
        </span>
        <p className={styles.note}>{text.limit(time(downAfterMs))}</p>
      </Stage>

      <Stage title={text.odown} reached={belief === 'odown' ? 'odown' : null} meaning="evicted">
        <p>{belief === 'up' ? text.notAsking(quorum) : text.reports(group.reports, quorum)}</p>
        {belief !== 'up' &&
          opinions.map(({ label, counts }, index) => (
            <p key={index} data-counts={counts}>
              {label}
            </p>
          ))}
      </Stage>

      <Stage title={text.election(epoch)} reached={isElected ? 'leader' : null} meaning="examined">
        <p>
          {failover?.state === 'wait_start'
            ? text.has(failover.votes, votesNeeded)
            : text.needs(votesNeeded, peers.length + 1)}
        </p>
        {[...votersByCandidate].map(([candidate, voters]) => (
          <p key={candidate} data-counts={candidate === null}>
            {text.votesFor(voters, candidate === null ? ownName : nameOf(candidate))}
          </p>
        ))}
        {failover === null && holdOffMs > 0 && (
          <p className={styles.note}>{text.holdsOff(time(holdOffMs))}</p>
        )}
      </Stage>

      <Stage title={text.failover} reached={isElected ? '' : null} meaning="examined">
        <p>{failover === null ? text.notLeading : text.states[failover.state]}</p>
        {failover !== null && <code className={styles.note}>{failover.state}</code>}
      </Stage>
    </ol>
  );
}

function Stage({ title, reached, meaning, children }: StageProps): ReactNode {
  return (
    <li className={styles.stage} data-meaning={meaning} data-reached={reached !== null}>
      <strong>
        {title} {reached && <code>{reached}</code>}
      </strong>
      <div>{children}</div>
    </li>
  );
}
