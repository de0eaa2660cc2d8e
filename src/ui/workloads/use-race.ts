import { useEffect, useState } from 'react';
import type { Lane, RaceSetup } from '../../engine/world/race';
import { WorkerLink } from '../state/worker-link';

export interface RaceState {
  setup: RaceSetup;
  lanes: Lane[];
  isRunning: boolean;
  error?: string;
}

interface RaceControls {
  race: RaceState | null;
  start: (setup: RaceSetup) => void;
  cancel: () => void;
}

/** A race has a worker of its own for as long as it runs, so the console stays free meanwhile. */
export function useRace(): RaceControls {
  const [race, setRace] = useState<RaceState | null>(null);
  const running = race?.isRunning ? race.setup : null;

  useEffect(() => {
    if (running === null) return;
    const update = (change: Partial<RaceState>): void =>
      setRace((state) => (state?.setup === running ? { ...state, ...change } : state));
    const link = new WorkerLink((error) => update({ error, isRunning: false }));
    let isWanted = true;
    const drive = async (): Promise<void> => {
      await link.engine.startRace(running);
      while (isWanted) {
        const { lanes, isComplete } = await link.engine.advanceRace();
        update({ lanes, isRunning: !isComplete });
        if (isComplete) return;
        // At most one sample for each paint, so that even a quick race can be watched.
        await new Promise(requestAnimationFrame);
      }
    };
    drive().catch((error: Error) => update({ error: error.message, isRunning: false }));
    return () => {
      isWanted = false;
      link.close();
    };
  }, [running]);

  return {
    race,
    start: (setup) => setRace({ setup, lanes: [], isRunning: true }),
    cancel: () => setRace((state) => state && { ...state, isRunning: false }),
  };
}
