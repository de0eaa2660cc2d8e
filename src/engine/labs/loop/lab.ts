import * as v from 'valibot';
import '../../extras';
import { defineLab, type Lab } from '../../world/lab';
import { ByHand } from './by-hand';
import type { LoopMove, LoopPicture, Summary, Trace } from './picture';
import { run, type RunResult } from './run';
import {
  CHANGES_SCHEMA,
  CHOICES,
  DEFAULTS,
  FRACTIONAL,
  LONGEST_TEXT,
  RANGES,
  type Refusal,
  refusalOf,
  type Settings,
  TEXT_SCHEMA,
} from './settings';

const MOST_RUNS = 8;
const MOST_REMEMBERED = 500;

const MOVE_SCHEMA = v.variant('kind', [
  v.strictObject({ kind: v.literal('run'), changes: CHANGES_SCHEMA }),
  v.strictObject({ kind: v.literal('show'), number: v.number() }),
  v.strictObject({ kind: v.literal('send'), text: TEXT_SCHEMA }),
  v.strictObject({ kind: v.literal('reconnect') }),
  v.strictObject({ kind: v.literal('clear') }),
]);

const FORM = {
  defaults: DEFAULTS,
  ranges: RANGES,
  fractional: FRACTIONAL,
  choices: CHOICES,
  longestText: LONGEST_TEXT,
};

/** By seed and settings. An undo makes every move again, and should not have to repeat every run. */
const rememberedSummaries = new Map<string, RunResult['summary']>();

class LoopLab implements Lab<LoopMove, LoopPicture> {
  private topic: LoopPicture['topic'] = 'runs';
  private runs: Summary[] = [];
  private shown: Summary | null = null;
  /** Of the run that is shown. It is worked out again if it is not at hand. */
  private trace: Trace | null = null;
  private refusal: Refusal | null = null;
  private byHand: ByHand | null = null;

  constructor(private readonly seed: number) {}

  apply(move: LoopMove): void {
    this.refusal = null;
    this.topic = move.kind === 'send' || move.kind === 'reconnect' ? 'bytes' : 'runs';
    if (move.kind === 'run') this.run({ ...DEFAULTS, ...move.changes });
    if (move.kind === 'show') this.show(move.number);
    if (move.kind === 'send') (this.byHand ??= new ByHand(this.seed)).send(move.text);
    if (move.kind === 'reconnect') this.byHand?.hangUp();
  }

  picture(): LoopPicture {
    const { topic, runs, shown, refusal } = this;
    return {
      topic,
      runs,
      shown: shown && { summary: shown, trace: (this.trace ??= run(shown.settings, this.seed).trace) },
      refusal,
      exchanges: this.byHand?.exchanges ?? [],
      form: FORM,
    };
  }

  private run(settings: Settings): void {
    this.refusal = refusalOf(settings);
    if (this.refusal !== null) return;
    const key = JSON.stringify([this.seed, settings]);
    const remembered = rememberedSummaries.get(key);
    const { summary, trace } = remembered ? { summary: remembered, trace: null } : run(settings, this.seed);
    if (rememberedSummaries.size >= MOST_REMEMBERED) rememberedSummaries.clear();
    rememberedSummaries.set(key, summary);

    this.shown = { ...summary, number: (this.runs.at(-1)?.number ?? 0) + 1 };
    this.trace = trace;
    this.runs = [...this.runs, this.shown].slice(-MOST_RUNS);
  }

  private show(number: number): void {
    const wanted = this.runs.find((summary) => summary.number === number);
    if (wanted === undefined) throw new RangeError(`There is no run ${number}`);
    if (wanted !== this.shown) this.trace = null;
    this.shown = wanted;
  }
}

export const loopLab = defineLab<LoopMove, LoopPicture>({
  name: 'loop',
  create: (seed) => new LoopLab(seed),
  check(move) {
    const { issues } = v.safeParse(MOVE_SCHEMA, move);
    if (issues) throw new RangeError(issues[0].message);
  },
  startsAfresh: (move) => move.kind === 'clear',
});
