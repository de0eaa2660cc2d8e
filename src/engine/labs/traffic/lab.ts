import '../../extras';
import { defineLab, type Lab } from '../../world/lab';
import { checkExperiment, type Experiment, SETTINGS, TUNING, withDefaults } from './experiment';
import type { TrafficPicture } from './picture';
import { Run, samplingFor, SLICES } from './run';
import { failureWindow } from './scenario';

/** A move ends once its runs have taken about this many steps. With the usual settings, one move is enough. */
const STEPS_PER_MOVE = 400_000;

export type TrafficMove =
  /** `prepare` sets an experiment up, and `run` also begins it. */
  { kind: 'prepare' | 'run'; experiment: Experiment } | { kind: 'continue' } | { kind: 'findHotKeys' };

class TrafficLab implements Lab<TrafficMove, TrafficPicture> {
  private experiment: Experiment | null = null;
  private runs: Run[] = [];

  constructor(private readonly seed: number) {}

  apply(move: TrafficMove): void {
    if ('experiment' in move) {
      const { experiment } = move;
      this.experiment = experiment;
      this.runs = experiment.plans.map((plan) => new Run(experiment, plan, this.seed));
    }
    if (this.experiment === null) throw new RangeError('The traffic lab has no experiment yet');
    if (move.kind === 'run' || move.kind === 'continue') this.advance();
    if (move.kind !== 'findHotKeys') return;
    if (!this.runs[0].isComplete) throw new RangeError('Hot keys can be looked for once the run has ended');
    for (const run of this.runs) run.findHotKeys();
  }

  picture(): TrafficPicture {
    const { experiment, runs } = this;
    const settings = withDefaults(SETTINGS, experiment?.settings);
    return {
      choices: { settings: SETTINGS, tuning: TUNING },
      experiment,
      settings,
      failureMs: failureWindow(settings),
      sampling: samplingFor(settings),
      progress: (runs[0]?.slices.length ?? 0) / SLICES,
      runs: runs.map((run) => run.picture()),
    };
  }

  private advance(): void {
    const { runs } = this;
    const steps = (): number => runs.reduce((sum, { app }) => sum + app.scheduler.steps, 0);
    const limit = steps() + STEPS_PER_MOVE;
    while (!runs[0].isComplete && steps() < limit) for (const run of runs) run.advance();
  }
}

export const trafficLab = defineLab<TrafficMove, TrafficPicture>({
  name: 'traffic',
  create: (seed) => new TrafficLab(seed),
  check(move) {
    const { kind, experiment } = (move ?? {}) as { kind?: unknown; experiment?: unknown };
    if (kind === 'prepare' || kind === 'run') checkExperiment(experiment);
    else if ((kind !== 'continue' && kind !== 'findHotKeys') || experiment !== undefined) {
      throw new RangeError('This is not a move of the traffic lab');
    }
  },
  startsAfresh: (move) => 'experiment' in move,
});
