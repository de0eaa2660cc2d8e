import type { Workload } from '../engine/world/action';
import { ChartedRun, type Sample } from '../engine/world/charted-run';
import type { WorldStatus } from '../engine/world/outcome';
import type { Lane, Race, RaceSetup } from '../engine/world/race';
import type { PageOutcome } from './page-outcome';
import { concluded } from './replay';
import { placeOf, timed, type WorldId } from './worlds';

/** Between two slices the page shows progress, and may cancel. */
const SLICE_MS = 80;

export interface RunProgress {
  done: number;
  total: number;
  samples: Sample[];
}

const runs = new Map<WorldId, ChartedRun>();
let race: Race | null = null;

function progressOf({ done, total, samples }: ChartedRun): RunProgress {
  return { done, total, samples };
}

/** From `startWorkload` to `finishWorkload`, a world may be looked at, but must be given no action. */
export const workloadCalls = {
  startWorkload(id: WorldId, workload: Workload): RunProgress {
    const run = new ChartedRun(placeOf(id).world, workload);
    runs.set(id, run);
    return progressOf(run);
  },

  advanceWorkload(id: WorldId): { progress: RunProgress; status: WorldStatus } {
    const run = runs.get(id)!;
    const deadline = Date.now() + SLICE_MS;
    timed(id, () => run.advance(() => Date.now() < deadline));
    return { progress: progressOf(run), status: placeOf(id).world.status() };
  },

  finishWorkload(id: WorldId): { progress: RunProgress; outcome: PageOutcome } {
    const run = runs.get(id)!;
    runs.delete(id);
    return { outcome: concluded(id, run.finish()), progress: progressOf(run) };
  },

  async startRace(setup: RaceSetup): Promise<void> {
    race = new (await import('../engine/world/race')).Race(setup);
  },

  advanceRace(): { lanes: Lane[]; isComplete: boolean } {
    race!.advance();
    return { lanes: race!.lanes, isComplete: race!.isComplete };
  },
};
