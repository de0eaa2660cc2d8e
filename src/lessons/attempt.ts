import { bytesFromText } from '../engine/base/bytes';
import { splitArguments } from '../engine/protocol/split-arguments';
import type { Action } from '../engine/world/action';
import type { Outcome } from '../engine/world/outcome';
import { World } from '../engine/world/world';
import type { Facts, LessonStep, Move, Sample, Script } from './format';
import { missesOf } from './near-misses';
import { Seen } from './seen';

/** A clock left running would otherwise fill the memory. */
const MOST_SAMPLES = 1000;

/** An action, with its line as the lesson wrote it if it is a command. */
export interface Cue {
  action: Action;
  line?: string;
}

/** All that the page shows of a step at one moment, as plain data. */
export interface Snapshot {
  facts: Facts;
  samples: Sample[];
  runs: Record<string, { cues: Cue[]; fresh: boolean }>;
  prediction: Cue[];
  solution: Cue[];
  metGoals: string[];
  /** The unmet goals that the learner's attempt just falls short of. */
  missedGoals: string[];
}

export interface Verdict {
  option: string;
  facts: Facts;
}

function cueOf(move: Move): Cue {
  if (typeof move !== 'string') return { action: move };
  const [, client = '1', line] = /^(?:(\d+)> )?(.*)$/s.exec(move)!;
  const argv = splitArguments(bytesFromText(line));
  if (argv === null) throw new Error(`A lesson's command has unbalanced quotes: ${line}`);
  return { action: { kind: 'command', argv, client: Number(client) }, line };
}

/** One go at a step: its world from the set-up on, and the goals met so far. */
export class Attempt {
  readonly world: World;
  readonly seen: Seen;
  private readonly metGoals = new Set<string>();
  private samples: Sample[] = [];
  private readonly predictionCues: Cue[];
  /** A fresh run begins from the set-up, so its lines are those of the world as it opened. */
  private readonly freshCues = new Map<string, Cue[]>();

  constructor(readonly step: LessonStep) {
    this.world = new World({ seed: step.seed ?? 1 });
    this.seen = new Seen(this.world);
    for (const part of step.setup ?? []) {
      const move = typeof part === 'function' ? this.look(part) : part;
      this.seen.record(this.world.perform(cueOf(move).action));
    }
    this.seen = new Seen(this.world);
    this.predictionCues = this.cues(step.prediction?.script ?? []);
    for (const [name, { script, fresh }] of Object.entries(step.runs ?? {})) {
      if (fresh) this.freshCues.set(name, this.cues(script));
    }
  }

  /** Call it before anything is played. */
  openingFacts(): Facts {
    const rehearse = (script: Script): Seen => new Attempt(this.step).play(script).seen;
    return this.look((seen) => this.step.facts?.(seen, rehearse) ?? {});
  }

  cues(script: Script): Cue[] {
    return (typeof script === 'function' ? this.look(script) : script).map(cueOf);
  }

  play(script: Script): this {
    for (const { action } of this.cues(script)) this.record(this.world.perform(action));
    return this;
  }

  /** Takes note of an action that the world has performed. */
  record(outcome: Outcome): void {
    this.seen.record(outcome);
    this.takeSample();
    for (const [name, isMet] of Object.entries(this.step.task?.goals ?? {})) {
      if (!this.metGoals.has(name) && this.look(isMet)) this.metGoals.add(name);
    }
  }

  /** Call it once the prediction's script has been played. */
  verdict(): Verdict {
    const { outcome, facts } = this.step.prediction!;
    return this.look((seen) => ({ option: outcome(seen), facts: facts?.(seen) ?? {} }));
  }

  snapshot(): Snapshot {
    const { liveFacts, runs = {}, task } = this.step;
    return {
      facts: liveFacts ? this.look(liveFacts) : {},
      samples: this.samples,
      runs: Object.fromEntries(
        Object.entries(runs).map(([name, { script, fresh = false }]) => [
          name,
          { cues: this.freshCues.get(name) ?? this.cues(script), fresh },
        ]),
      ),
      prediction: this.predictionCues,
      solution: this.cues(task?.solution ?? []),
      metGoals: [...this.metGoals],
      missedGoals: Object.entries(missesOf(task))
        .filter(([goal, isMissed]) => !this.metGoals.has(goal) && this.look(isMissed))
        .map(([goal]) => goal),
    };
  }

  private takeSample(): void {
    const sample = this.step.sample && this.look(this.step.sample);
    if (!sample || JSON.stringify(sample) === JSON.stringify(this.samples.at(-1))) return;
    this.samples = [...this.samples, sample].slice(-MOST_SAMPLES);
  }

  /** Walking a structure counts as work, which would move the world's clock. */
  private look<Result>(read: (seen: Seen) => Result): Result {
    const { work } = this.world.server.runtime;
    const { nanos } = work;
    try {
      return read(this.seen);
    } finally {
      work.nanos = nanos;
    }
  }
}
