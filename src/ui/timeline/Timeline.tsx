import { type ReactNode, useEffect } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { usePlayerState, useSession } from '../state/hooks';
import type { Player } from '../state/player';
import { IconButton } from '../widgets/Button';
import { Select } from '../widgets/Select';
import { Chips } from './Chips';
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

const SHORTCUTS = new Map<string, (player: Player) => void>([
  ['ArrowLeft', (player) => player.back()],
  ['ArrowRight', (player) => player.next()],
  ['End', (player) => player.skipToPresent()],
  [' ', (player) => player.togglePlay()],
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

function useShortcuts(player: Player): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const shortcut = SHORTCUTS.get(event.key);
      if (!shortcut || !isShortcut(event)) return;
      event.preventDefault();
      shortcut(player);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [player]);
}

export function Timeline(): ReactNode {
  const text = useMessages(messages);
  const { player } = useSession();
  const mode = usePlayerState((state) => state.mode);
  const speed = usePlayerState((state) => state.speed);
  const empty = usePlayerState((state) => state.steps.length === 0);
  const live = usePlayerState((state) => state.playhead === null);
  useShortcuts(player);

  return (
    <section aria-label={text.timeline} className={styles.timeline}>
      <div className={styles.transport}>
        <IconButton
          icon="back"
          label={text.back}
          title={`${text.back} (←)`}
          disabled={empty}
          onClick={() => player.back()}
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
          onClick={() => player.next()}
        />
        <IconButton
          icon="skip"
          label={text.skip}
          title={`${text.skip} (End)`}
          disabled={live}
          onClick={() => player.skipToPresent()}
        />
      </div>
      <Chips />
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
