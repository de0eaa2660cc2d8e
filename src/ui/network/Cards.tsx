import type { CSSProperties, ReactNode } from 'react';
import type { Belief, NodePicture, WriterPicture } from '../../engine/world/network/picture';
import { formatDuration, formatNumber, useLanguage, useMessages } from '../i18n';
import type { Seat } from './layout';
import styles from './Map.module.css';
import { MESSAGES } from './messages';
import { nodeName, withoutPorts } from './names';
import { PARTS } from './parts';

const MOST_PIPS = 6;
const HEALTH_MARKS = { ok: '', suspected: '?', failed: '✕' };

export interface CardProps {
  seat: Seat;
  isChosen: boolean;
  onChoose(): void;
}

function placed({ x, y, width, height }: Seat): CSSProperties {
  return { width, height, transform: `translate(${x}px, ${y}px)` };
}

export function useBeliefText(): (belief: Belief) => string {
  const text = useMessages(MESSAGES);
  return ({ address, role, health, flag }) =>
    text.believes(withoutPorts(address), text.roles[role], text.healths[health]) + (flag ? ` (${flag})` : '');
}

/** One for each node that it knows. Of many, only those that it has doubts about. */
function Pips({ beliefs }: { beliefs: Belief[] }): ReactNode {
  const describe = useBeliefText();
  const shown = beliefs.length > MOST_PIPS ? beliefs.filter(({ health }) => health !== 'ok') : beliefs;
  const pips = shown.map((belief) => ({ belief, number: /(\d+):\d+$/.exec(belief.address)?.[1] ?? '' }));
  return (
    <span className={styles.pips} aria-hidden>
      {pips
        .toSorted((a, b) => Number(a.number) - Number(b.number))
        .slice(0, MOST_PIPS)
        .map(({ belief, number }, index) => (
          <i key={index} data-health={belief.health} data-role={belief.role} title={describe(belief)}>
            {number}
            {HEALTH_MARKS[belief.health]}
          </i>
        ))}
    </span>
  );
}

export function PipLegend(): ReactNode {
  const { legend } = useMessages(MESSAGES);
  const item = (label: string, health: Belief['health'], role?: Belief['role']): ReactNode => (
    <li>
      <span className={styles.pips}>
        <i data-health={health} data-role={role}>
          n{HEALTH_MARKS[health]}
        </i>
      </span>
      {label}
    </li>
  );
  return (
    <ul className={styles.legend} aria-hidden>
      <li>{legend.title}</li>
      {item(legend.master, 'ok', 'master')}
      {item(legend.ok, 'ok')}
      {item(legend.suspected, 'suspected')}
      {item(legend.failed, 'failed')}
    </ul>
  );
}

export function NodeCard({
  node,
  consoles,
  seat,
  isChosen,
  onChoose,
}: CardProps & { node: NodePicture; consoles: number[] }): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const { number, role, state, offset, keyCount, delayMs, beliefs = [] } = node;
  const isRunning = state === 'up' || state === 'paused';
  const captions = Object.entries(node.details).map(([name, detail]) =>
    PARTS[name]?.caption?.(detail, language),
  );
  return (
    <button
      className={styles.card}
      style={placed(seat)}
      data-role={role}
      data-state={state}
      data-rank={seat.rank}
      aria-pressed={isChosen}
      onClick={onChoose}
    >
      <span className={styles.head}>
        <b>{nodeName(number)}</b> <span className={styles.role}>{text.roles[role]}</span>{' '}
      </span>
      {isRunning && (
        <>
          <span className={styles.fact}>
            {[role !== 'sentinel' && text.keys(keyCount), ...captions].filter(Boolean).join(' · ')}{' '}
          </span>
          {offset !== undefined && (
            <span className={styles.offset} title={text.offset}>
              <span>{text.offset} </span>
              {formatNumber(offset)}{' '}
            </span>
          )}
          <Pips beliefs={beliefs} />
        </>
      )}
      {state !== 'up' && <strong className={styles.state}>{text.states[state]} </strong>}
      <span className={styles.tags}>
        {delayMs > 0 && <em>+{formatDuration(delayMs, language)} </em>}
        {consoles.length > 0 && (
          <kbd role="img" aria-label={text.consoleHere(consoles[0])} title={text.consoleHere(consoles[0])}>
            &gt;_{consoles.join(',')}
          </kbd>
        )}
      </span>
    </button>
  );
}

export function ApplicationCard({
  writer,
  seat,
  isChosen,
  onChoose,
}: CardProps & { writer: WriterPicture }): ReactNode {
  const text = useMessages(MESSAGES);
  return (
    <button
      className={styles.card}
      style={placed(seat)}
      data-role="application"
      aria-pressed={isChosen}
      onClick={onChoose}
    >
      <span className={styles.head}>
        <b>{text.application}</b> {!writer.isRunning && <span className={styles.role}>{text.stopped} </span>}
      </span>
      <span className={styles.offset}>{text.acknowledged(writer.acknowledged)} </span>
      {writer.failed > 0 && <span className={styles.failures}>{text.failed(writer.failed)} </span>}
      {writer.isRunning && writer.latestError !== null && (
        <span className={styles.fact}>{writer.latestError}</span>
      )}
    </button>
  );
}
