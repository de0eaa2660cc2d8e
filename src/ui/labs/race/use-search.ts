import { useEffect, useState } from 'react';
import type { RaceMove } from '../../../engine/labs/race/move';
import type { RacePicture } from '../../../engine/labs/race/picture';
import type { Bounds } from '../../../engine/labs/race/turn';

export interface SearchDriver {
  isSearching: boolean;
  start(bounds: Bounds): void;
  cancel(): void;
}

/** Asks for one stretch of a long search after another. */
export function useSearch(picture: RacePicture, make: (move: RaceMove) => Promise<boolean>): SearchDriver {
  // A search that undo has brought back in mid-run must not carry on by itself.
  const [startedAt, setStartedAt] = useState<RacePicture | null>(null);
  const isRunning = picture.search?.status === 'running';
  const hasAnswer = startedAt !== null && startedAt !== picture;
  if (hasAnswer && !isRunning) setStartedAt(null);

  useEffect(() => {
    if (hasAnswer && isRunning) void make({ kind: 'continue' });
  }, [picture, hasAnswer, isRunning, make]);

  return {
    isSearching: startedAt !== null,
    start: (bounds) => {
      setStartedAt(picture);
      void make({ kind: 'search', bounds }).then((isMade) => isMade || setStartedAt(null));
    },
    cancel: () => {
      setStartedAt(null);
      void make({ kind: 'cancel' });
    },
  };
}
