import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Action } from '../../engine/world/action';
import type { Cause } from '../../engine/world/outcome';
import {
  defineMessages,
  formatClock,
  formatDuration,
  formatNumber,
  type Language,
  useLanguage,
  useMessages,
} from '../i18n';
import { MoveLabel } from '../labs/MoveLabel';
import { framesInFocus } from '../state/focus';
import type { TimelineStep } from '../state/history';
import { usePlayerState, useSession, useTravelState } from '../state/hooks';
import { requestOf } from '../state/journal';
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
    tick: 'tick',
    received: 'received',
    base: 'base: RDB + config',
    connection: { open: 'connect client', close: 'close client' },
  },
  zh: {
    empty: '每条命令都会在这里留下一步，可以逐帧回放。',
    fill: (count) => `写入 ${count} 个键`,
    traffic: (count) => `${count} 次读取`,
    timing: (at, took) => `发生于 ${at}，耗时 ${took}（模型估算）`,
    frame: (number) => `第 ${number} 帧`,
    frames: '帧',
    tick: '单步',
    received: '收到数据',
    base: '起点：RDB + 配置',
    connection: { open: '连接客户端', close: '关闭客户端' },
  },
});

/** A step with more frames than this gets a slider in place of dots. */
const MOST_DOTS = 10;
/** How many actions without frames at hand get a chip, on either side. The scrubber reaches the rest. */
const NEIGHBOURS = 15;

function labelOf(cause: Cause | Action, language: Language): ReactNode {
  const text = messages[language];
  switch (cause.kind) {
    case 'cron':
      return cause.isFromNetwork ? text.received : 'cron';
    case 'command':
      return cause.argv
        .slice(0, 2)
        .map((word) => keyLabel(word, 16))
        .join(' ');
    case 'workload':
      return labelOf(cause.workload, language);
    case 'fill':
      return cause.addWith
        ? `${cause.addWith[0][0]} ×${formatNumber(cause.count)}`
        : text.fill(formatNumber(cause.count));
    case 'traffic':
      return text.traffic(formatNumber(cause.requests));
    case 'connection':
      return `${text.connection[cause.change]} ${cause.client}`;
    case 'ziplist':
      return `${cause.isShown ? '+' : '−'} ziplist`;
    case 'lab':
    case 'network':
      return <MoveLabel action={cause} />;
    case 'tick':
      return text.tick;
    case 'advance':
      return `+${formatDuration(cause.ms, language)}`;
  }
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

interface ChipProps {
  step: TimelineStep;
  current: boolean;
  isPlaying: boolean;
}

const Chip = memo(function Chip({ step, current, isPlaying }: ChipProps): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const { player, travel } = useSession();
  return (
    <li
      className={styles.chip}
      data-cause={step.cause.kind}
      data-received={step.cause.kind === 'cron' && step.cause.isFromNetwork}
      aria-current={current ? 'step' : undefined}
    >
      <button
        className={styles.label}
        tabIndex={current ? 0 : -1}
        title={text.timing(
          formatClock(step.atMicros / 1000),
          formatDuration(step.durationMicros / 1000, language),
        )}
        onClick={() => (step.frames.length > 0 ? player.openStep(step) : void travel.visit(step.logIndex))}
      >
        {labelOf(step.cause, language)}
      </button>
      {isPlaying && <FrameDots step={step} />}
    </li>
  );
});

/** An action whose frames are not at hand. Pressing it replays the world up to there. */
const ActionChip = memo(function ActionChip(props: {
  index: number;
  action: Action;
  current: boolean;
}): ReactNode {
  const language = useLanguage();
  const { travel } = useSession();
  return (
    <li className={styles.chip} aria-current={props.current ? 'step' : undefined}>
      <button className={styles.label} tabIndex={-1} onClick={() => void travel.visit(props.index)}>
        {labelOf(props.action, language)}
      </button>
    </li>
  );
});

export function Chips(): ReactNode {
  const text = useMessages(messages);
  const { journal } = useSession().travel;
  const steps = usePlayerState((state) => state.steps);
  const playing = usePlayerState((state) => state.playhead?.step);
  const visiting = useTravelState((state) => state.visiting);
  const stopCount = useTravelState((state) => state.stopCount);
  const hasBase = useTravelState((state) => state.hasBase);
  const strip = useRef<HTMLOListElement>(null);
  const inView = playing ?? steps.at(-1);

  useLayoutEffect(() => {
    const list = strip.current;
    const chip = list?.querySelector<HTMLElement>('[aria-current], :last-child:is(li)');
    if (list && chip) list.scrollLeft = chip.offsetLeft + (chip.offsetWidth - list.clientWidth) / 2;
  }, [inView, visiting, stopCount]);

  const centre = visiting ?? journal.log.length;
  const oldest = steps.find((step) => step.cause.kind !== 'cron')?.logIndex ?? centre;
  const indexesAtHand = new Set(steps.map((step) => step.logIndex));
  const others = journal.stops
    .slice(Math.max(0, journal.stopsBefore(oldest) - NEIGHBOURS), journal.stopsBefore(centre) + NEIGHBOURS)
    .filter((index) => !indexesAtHand.has(index));
  const current = playing ?? (visiting === null ? undefined : steps.at(-1));
  const chips = [
    ...steps.map((step) => ({
      index: step.logIndex,
      chip: <Chip key={step.id} step={step} current={step === current} isPlaying={step === playing} />,
    })),
    ...others.map((index) => ({
      index,
      chip: (
        <ActionChip
          key={`#${index}`}
          index={index}
          action={requestOf(journal.log[index])!}
          current={index === visiting}
        />
      ),
    })),
  ].sort((a, b) => a.index - b.index);

  const showsBase = hasBase && (chips.at(0)?.index ?? 0) <= (journal.stops.at(0) ?? Infinity);

  if (chips.length === 0 && !hasBase) return <p className={styles.empty}>{text.empty}</p>;
  return (
    <ol ref={strip} className={styles.chips} tabIndex={current ? undefined : 0}>
      {showsBase && <li className={styles.base}>{text.base}</li>}
      {chips.map(({ chip }) => chip)}
    </ol>
  );
}
