import { checkLimit } from '../base/limit-error';
import { BASELINE_BYTES } from '../keyspace/memory-ledger';
import type { EvictionPolicy } from '../keyspace/settings';
import type { Traffic } from './action';
import { ChartedRun, type Sample } from './charted-run';
import { World } from './world';

const MOST_ROOM_BYTES = 16 * 1024 * 1024;
const RACE_SEED = 1;

export interface RaceSetup {
  policies: EvictionPolicy[];
  /** `maxmemory` is this much above what an empty Redis uses. */
  roomBytes: number;
  traffic: Traffic;
}

export interface Lane {
  policy: EvictionPolicy;
  samples: Sample[];
}

/** One empty Redis for each policy. They share a seed, so each gets the very same reads. */
export class Race {
  private readonly runs: { policy: EvictionPolicy; run: ChartedRun }[];

  constructor({ policies, roomBytes, traffic }: RaceSetup) {
    checkLimit('roomBytes', roomBytes, 1, MOST_ROOM_BYTES);
    const limit = String(BASELINE_BYTES + roomBytes);
    this.runs = policies.map((policy) => {
      const world = new World({ seed: RACE_SEED, probed: false });
      world.perform({
        kind: 'command',
        argv: ['CONFIG', 'SET', 'maxmemory', limit, 'maxmemory-policy', policy],
      });
      return { policy, run: new ChartedRun(world, traffic) };
    });
  }

  get isComplete(): boolean {
    return this.runs.every(({ run }) => run.isComplete);
  }

  get lanes(): Lane[] {
    return this.runs.map(({ policy, run }) => ({ policy, samples: run.samples }));
  }

  /** Takes every lane to its next sample. */
  advance(): void {
    for (const { run } of this.runs) {
      const { length } = run.samples;
      run.advance(() => run.samples.length === length);
      if (run.isComplete) run.finish();
    }
  }
}
