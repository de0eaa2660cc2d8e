import { useEffect, useState } from 'react';
import type { RacePicture } from '../../../engine/labs/race/picture';
import { useMediaQuery } from '../../widgets/media';

const MS_PER_TURN = 1100;

export interface Playback {
  /** The number of the moment on show. */
  shown: number;
  isPlaying: boolean;
  show(moment: number): void;
  play(): void;
}

/** Plays the turns that the latest move added. Looking back and forth is no move: the lab does not hear of it. */
export function usePlayback(picture: RacePicture): Playback {
  const isStill = useMediaQuery('(prefers-reduced-motion: reduce)');
  const last = picture.moments.length - 1;
  const opening = { picture, shown: isStill ? last : picture.playFrom, wantsToPlay: true };
  const [stored, setPlace] = useState(opening);
  const { shown, wantsToPlay } = stored.picture === picture ? stored : opening;
  const isPlaying = wantsToPlay && shown < last;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => setPlace({ picture, shown: shown + 1, wantsToPlay: true }), MS_PER_TURN);
    return () => clearTimeout(timer);
  }, [picture, shown, isPlaying]);

  return {
    shown,
    isPlaying,
    show: (moment) => setPlace({ picture, shown: Math.max(0, Math.min(moment, last)), wantsToPlay: false }),
    play: () => setPlace({ picture, shown: shown === last ? 0 : shown + 1, wantsToPlay: true }),
  };
}
