import { type ReactNode, useEffect } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { usePlayerState, useSession, useTravelState } from '../state/hooks';
import type { Session } from '../state/session';
import { IconButton } from '../widgets/Button';
import { Select } from '../widgets/Select';
import { Chips } from './Chips';
import { Scrubber } from './Scrubber';
import styles from './Timeline.module.css';

const messages = defineMessages({
  en: {
    timeline: 'Timeline',
    back: 'Previous frame',
    next: 'Next frame',
    modes: { playing: 'Pause', paused: 'Play', resting: 'Play again' },
    skip: 'Skip to now',
    speed: 'Playback speed',
  },
  zh: {
    timeline: '时间线',
    back: '上一帧',
    next: '下一帧',
    modes: { playing: '暂停', paused: '播放', resting: '重播' },
    skip: '跳到此刻',
    speed: '播放速度',
  },
});

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const PLAY_ICONS = { playing: 'pause', paused: 'play', resting: 'replay' } as const;

const SHORTCUTS = new Map<string, (session: Session) => unknown>([
  ['ArrowLeft', ({ travel }) => travel.back()],
  ['ArrowRight', ({ travel }) => travel.next()],
  ['End', ({ travel }) => travel.returnToPresent()],
  [' ', ({ player }) => player.togglePlay()],
]);

/** A key is the timeline's unless the focused control needs it. An empty console line needs no arrows. */
function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.isComposing || event.altKey || event.ctrlKey || event.metaKey)
    return false;
  const target = event.target as HTMLElement;
  if (event.key === ' ') return !target.closest('input, textarea, select, button, summary, [role=button]');
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) return target.value === '';
  return !target.closest('select, [role=slider]');
}

function useShortcuts(session: Session): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const shortcut = SHORTCUTS.get(event.key);
      if (!shortcut || !isShortcut(event)) return;
      event.preventDefault();
      shortcut(session);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [session]);
}

export function Timeline(): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const { player, travel } = session;
  const isPast = useTravelState((state) => state.visiting !== null);
  const mode = usePlayerState((state) => state.mode);
  const speed = usePlayerState((state) => state.speed);
  const empty = usePlayerState((state) => state.steps.length === 0);
  const live = usePlayerState((state) => state.playhead === null) && !isPast;
  useShortcuts(session);

  return (
    <section aria-label={text.timeline} className={styles.timeline} data-past={isPast}>
      <div className={styles.transport}>
        <IconButton
          icon="back"
          label={text.back}
          title={`${text.back} (←)`}
          disabled={empty && !isPast}
          onClick={() => void travel.back()}
        />
        <IconButton
          variant="plain"
          className={styles.play}
          icon={PLAY_ICONS[mode]}
          label={text.modes[mode]}
          disabled={empty}
          onClick={() => player.togglePlay()}
        />
        <IconButton
          icon="next"
          label={text.next}
          title={`${text.next} (→)`}
          disabled={live}
          onClick={() => void travel.next()}
        />
        <IconButton
          icon="skip"
          label={text.skip}
          title={`${text.skip} (End)`}
          disabled={live}
          onClick={() => void travel.returnToPresent()}
        />
      </div>
      <Chips />
      <Scrubber />
      <Select
        aria-label={text.speed}
        value={speed}
        onChange={(event) => player.setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </Select>
    </section>
  );
}
