import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { formatNumber, useMessages } from '../../i18n';
import { IconButton } from '../../widgets/Button';
import styles from './Controls.module.css';
import { MESSAGES } from './messages';
import { type Playback, shownMs } from './playback';

const STEPS = 100;

export function Transport({ playback, lengthMs }: { playback: Playback; lengthMs: number }): ReactNode {
  const text = useMessages(MESSAGES);
  const stepMs = lengthMs / STEPS;
  const isPlaying = useStore(playback, (moment) => moment.isPlaying);
  const atMs = useStore(playback, (moment) => Math.ceil(shownMs(moment) / stepMs) * stepMs);
  const time = `${formatNumber(atMs / 1000)} s`;
  return (
    <div className={styles.transport}>
      <IconButton
        icon={isPlaying ? 'pause' : 'play'}
        label={isPlaying ? text.pause : text.play}
        onClick={() => playback.setState({ isPlaying: !isPlaying })}
      />
      <input
        type="range"
        aria-label={text.moment}
        aria-valuetext={time}
        max={lengthMs}
        step={stepMs}
        value={atMs}
        onChange={({ target }) => playback.setState({ atMs: target.valueAsNumber, isPlaying: false })}
      />
      <span>{time}</span>
    </div>
  );
}
