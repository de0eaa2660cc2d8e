import { useCallback, useEffect, useRef, useState } from 'react';
import type { Experiment } from '../../../engine/labs/traffic/experiment';
import type { TrafficMove } from '../../../engine/labs/traffic/lab';
import type { TrafficPicture } from '../../../engine/labs/traffic/picture';
import { useLab } from '../use-lab';

export interface Bench {
  picture: TrafficPicture | null;
  /** The one that was last asked for, so that quick changes build on each other before their results arrive. */
  experiment: Experiment | null;
  isRunning: boolean;
  run(experiment: Experiment): void;
  resume(): void;
  cancel(): void;
  findHotKeys(): void;
}

/** Sends a long run as one move after another, until it ends or is cancelled. */
export function useExperiment(): Bench {
  const { picture, make } = useLab<TrafficMove, TrafficPicture>('traffic');
  const [asked, setAsked] = useState<Experiment | null>(null);
  const [isRunning, setRunning] = useState(false);
  /** The moves on their way. A picture that arrives meanwhile is already out of date. */
  const pending = useRef(0);
  const answered = useRef(picture);

  const send = useCallback(
    async (move: TrafficMove): Promise<void> => {
      setRunning(true);
      pending.current++;
      const isMade = await make(move);
      pending.current--;
      if (isMade) return;
      setRunning(false);
      setAsked(null);
    },
    [make],
  );

  useEffect(() => {
    if (picture === null || picture === answered.current) return;
    answered.current = picture;
    if (pending.current > 0) return;
    setAsked(null);
    if (isRunning && picture.experiment !== null && picture.progress < 1) void send({ kind: 'continue' });
    else setRunning(false);
  }, [picture, isRunning, send]);

  return {
    picture,
    experiment: asked ?? picture?.experiment ?? null,
    isRunning,
    run: (experiment) => {
      setAsked(experiment);
      void send({ kind: 'run', experiment });
    },
    resume: () => void send({ kind: 'continue' }),
    cancel: () => setRunning(false),
    findHotKeys: () => void make({ kind: 'findHotKeys' }),
  };
}
