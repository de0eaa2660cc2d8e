import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Cause } from '../../engine/world/outcome';
import { defineMessages, formatClock, formatDuration, formatNumber, useLanguage, useMessages } from '../i18n';
import { framesInFocus } from '../state/focus';
import type { TimelineStep } from '../state/history';
import { usePlayerState, useSession } from '../state/hooks';
import { keyLabel } from '../views/kit';
import styles from './Timeline.module.css';

const messages = defineMessages({
  en: {
    empty: 'Each command leaves a step here that you can replay frame by frame.',
    fill: (count: string) => `fill ${count}`,
    traffic: (count: string) => `${count} reads`,
    timing: (at: string, took: string) => `At ${at}; took ${took} (modelled)`,
    frame: (number: number) => `Frame ${number}`,
    frames: 'Frame',
  },
  zh: {
    empty: '每条命令都会在这里留下一步，可以逐帧回放。',
    fill: (count) => `写入 ${count} 个键`,
    traffic: (count) => `${count} 次读取`,
    timing: (at, took) => `发生于 ${at}，耗时 ${took}（模型估算）`,
    frame: (number) => `第 ${number} 帧`,
    frames: '帧',
  },
});

/** A step with more frames than this gets a slider in place of dots. */
const MOST_DOTS = 10;

function labelOf(cause: Cause, text: (typeof messages)['en']): string {
  if (cause.kind === 'cron') return 'cron';
  if (cause.kind === 'command') {
    return cause.argv
      .slice(0, 2)
      .map((word) => keyLabel(word, 16))
      .join(' ');
  }
  const { workload } = cause;
  return workload.kind === 'fill'
    ? text.fill(formatNumber(workload.count))
    : text.traffic(formatNumber(workload.requests));
}

function FrameDots({ step }: { step: TimelineStep }): ReactNode {
  const text = useMessages(messages);
  const { player } = useSession();
  const index = usePlayerState((state) => state.playhead?.index ?? 0);
  const count = usePlayerState((state) => framesInFocus(step, state.focus).length);
  if (count > MOST_DOTS) {
    return (
      <input
        type="range"
        aria-label={text.frames}
        min={1}
        max={count}
        value={index + 1}
        onChange={(event) => player.seek(event.target.valueAsNumber - 1)}
      />
    );
  }
  return Array.from({ length: count }, (_, dot) => (
    <button
      key={dot}
      className={styles.dot}
      tabIndex={-1}
      aria-label={text.frame(dot + 1)}
      data-reached={dot <= index}
      onClick={() => player.seek(dot)}
    />
  ));
}

const Chip = memo(function Chip({ step, current }: { step: TimelineStep; current: boolean }): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const { player } = useSession();
  return (
    <li className={styles.chip} data-cause={step.cause.kind} aria-current={current ? 'step' : undefined}>
      <button
        className={styles.label}
        tabIndex={current ? 0 : -1}
        title={text.timing(
          formatClock(step.atMicros / 1000),
          formatDuration(step.durationMicros / 1000, language),
        )}
        disabled={step.frames.length === 0}
        onClick={() => player.openStep(step)}
      >
        {labelOf(step.cause, text)}
      </button>
      {current && <FrameDots step={step} />}
    </li>
  );
});

export function Chips(): ReactNode {
  const text = useMessages(messages);
  const steps = usePlayerState((state) => state.steps);
  const current = usePlayerState((state) => state.playhead?.step);
  const strip = useRef<HTMLOListElement>(null);
  const inView = current ?? steps.at(-1);

  useLayoutEffect(() => {
    const list = strip.current;
    const chip = list?.querySelector<HTMLElement>('[aria-current], :last-child:is(li)');
    if (list && chip) list.scrollLeft = chip.offsetLeft + (chip.offsetWidth - list.clientWidth) / 2;
  }, [inView]);

  if (steps.length === 0) return <p className={styles.empty}>{text.empty}</p>;
  return (
    <ol ref={strip} className={styles.chips}>
      {steps.map((step) => (
        <Chip key={step.id} step={step} current={step === current} />
      ))}
    </ol>
  );
}
