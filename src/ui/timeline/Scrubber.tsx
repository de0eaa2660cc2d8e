import type { CSSProperties, ReactNode } from 'react';
import { defineMessages, formatNumber, useMessages } from '../i18n';
import { usePlayerState, useSession, useTravelState } from '../state/hooks';
import { Button, IconButton } from '../widgets/Button';
import styles from './Timeline.module.css';

const messages = defineMessages({
  en: {
    history: 'History',
    place: (number: string, count: string) => `Action ${number} of ${count}`,
    now: 'Now',
    undo: 'Undo the last action',
    goOn: 'Go on from here',
    goOnHint: 'Take back everything after this action, to try something else',
  },
  zh: {
    history: '历史',
    place: (number, count) => `第 ${number} 个操作，共 ${count} 个`,
    now: '此刻',
    undo: '撤销上一个操作',
    goOn: '从这里继续',
    goOnHint: '撤销这个操作之后的一切，换一种做法试试',
  },
});

/** A slider over every action there has been, with the ways to change the past. Its right end is the present. */
export function Scrubber(): ReactNode {
  const text = useMessages(messages);
  const { travel } = useSession();
  const { journal } = travel;
  const count = useTravelState((state) => state.stopCount);
  const visited = useTravelState((state) => state.target ?? state.visiting);
  const paused = usePlayerState(({ mode, playhead }) =>
    mode === 'paused' ? playhead?.step.logIndex : undefined,
  );
  const index = visited ?? paused;
  const number = index === undefined ? count + 1 : Math.max(1, journal.stopsBefore(index + 1));
  const isPast = visited !== null || number < count;
  const place = number > count ? text.now : text.place(formatNumber(number), formatNumber(count));

  const scrub = (to: number): void =>
    void (to > count ? travel.returnToPresent() : travel.visit(journal.stops[to - 1]));

  return (
    <>
      <input
        type="range"
        className={styles.scrubber}
        style={{ '--reached': `${count === 0 ? 0 : ((number - 1) / count) * 100}%` } as CSSProperties}
        aria-label={text.history}
        aria-valuetext={place}
        title={place}
        disabled={count === 0}
        min={1}
        max={count + 1}
        value={number}
        onChange={(event) => scrub(event.target.valueAsNumber)}
      />
      {isPast ? (
        <>
          <span className={styles.place}>
            {formatNumber(number)} / {formatNumber(count)}
          </span>
          <Button title={text.goOnHint} onClick={() => void travel.goOnFromHere()}>
            {text.goOn}
          </Button>
        </>
      ) : (
        <IconButton icon="undo" label={text.undo} disabled={count === 0} onClick={() => void travel.undo()} />
      )}
    </>
  );
}
