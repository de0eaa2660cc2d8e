import { useEffect, useState } from 'react';
import { createStore, type StoreApi } from 'zustand';
import type { Slice, TrafficPicture } from '../../../engine/labs/traffic/picture';
import { useMediaQuery } from '../../widgets/media';

/** A run of any length is played back in this time. */
export const PLAYBACK_MS = 12_000;

export interface Moment {
  atMs: number;
  isPlaying: boolean;
  /** Where a chart is being pointed at. It overrules the playback meanwhile. */
  pointedMs: number | null;
}

export type Playback = StoreApi<Moment>;

export function shownMs({ atMs, pointedMs }: Moment): number {
  return pointedMs ?? atMs;
}

/** The first that ends at or after this moment. */
export function sliceIndexAt(slices: Slice[], atMs: number): number {
  const index = slices.findIndex(({ endMs }) => endMs >= atMs);
  return index < 0 ? slices.length - 1 : index;
}

/** When the most requests were held up, or else the middle of the failure. A still picture shows this moment. */
function worstMomentMs({ runs, failureMs: [fromMs, untilMs] }: TrafficPicture): number {
  const heldUp = (slice: Slice): number => slice.waitingForConnection + slice.waitingInApp;
  const worst = runs.flatMap(({ slices }) => slices).sort((a, b) => heldUp(b) - heldUp(a))[0];
  return worst && heldUp(worst) > 0 ? worst.endMs : (fromMs + untilMs) / 2;
}

/** Plays each finished run once. It is a store, so that only what moves is drawn at every frame. */
export function usePlayback(picture: TrafficPicture): Playback {
  const [playback] = useState(() =>
    createStore<Moment>(() => ({ atMs: 0, isPlaying: false, pointedMs: null })),
  );
  const isStill = useMediaQuery('(prefers-reduced-motion: reduce)');
  const { progress, settings, runs } = picture;
  const lengthMs = settings.seconds * 1000;
  const restMs = progress < 1 ? progress * lengthMs : worstMomentMs(picture);
  const isExamined = runs.some(({ hotKeys }) => hotKeys !== null);

  useEffect(() => {
    const isPlaying = progress === 1 && !isStill && !isExamined;
    playback.setState({ atMs: isPlaying ? 0 : restMs, isPlaying });
  }, [playback, picture, progress, isStill, isExamined, restMs]);

  useEffect(() => {
    let frame = 0;
    let lastTime = 0;
    const advance = (time: number): void => {
      const atMs = playback.getState().atMs + (Math.max(0, time - lastTime) * lengthMs) / PLAYBACK_MS;
      lastTime = time;
      frame = requestAnimationFrame(advance);
      playback.setState(atMs < lengthMs ? { atMs } : { atMs: restMs, isPlaying: false });
    };
    const follow = (isPlaying: boolean): void => {
      cancelAnimationFrame(frame);
      lastTime = performance.now();
      if (isPlaying) frame = requestAnimationFrame(advance);
    };
    follow(playback.getState().isPlaying);
    const stopListening = playback.subscribe(({ isPlaying }, before) => {
      if (isPlaying !== before.isPlaying) follow(isPlaying);
    });
    return () => {
      stopListening();
      cancelAnimationFrame(frame);
    };
  }, [playback, lengthMs, restMs]);

  return playback;
}
