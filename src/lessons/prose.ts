/** A lesson's Markdown as the build leaves it: plain data, for the player, a drill or a revision sheet. */

/** Text and code may hold `{{name}}`, which stands for one of the step's facts. */
export const FACT_PLACE = /\{\{(\w+)\}\}/g;

export type Inline =
  | string
  | { kind: 'code'; text: string }
  | { kind: 'strong' | 'emphasis'; content: Inline[] }
  | { kind: 'link'; url: string; content: Inline[] };

export interface PredictBlock {
  kind: 'predict';
  question: Block[];
  options: { id: string; label: Inline[]; explanation: Block[] }[];
}

export interface TaskBlock {
  kind: 'task';
  intro: Block[];
  /** `miss` is shown under a goal while the learner's attempt just falls short of it. */
  goals: { id: string; label: Inline[]; miss?: Inline[] }[];
  hints: Inline[][];
  /** Shown once every goal is met. */
  done: Inline[];
}

export const CLAIM_VERDICTS = ['wrong', 'outdated', 'misleading'] as const;

/** Something that is often said of Redis, and what it does instead. */
export interface ClaimBlock {
  kind: 'claim';
  verdict: (typeof CLAIM_VERDICTS)[number];
  claim: Inline[];
  truth: Block[];
}

export const CHART_UNITS = ['count', 'bytes', 'percent', 'ms'] as const;

/** Lines through a step's samples. `x` and each line's `id` name one of a sample's numbers. */
export interface ChartBlock {
  kind: 'chart';
  title: string;
  x: string;
  xLabel: string;
  unit: (typeof CHART_UNITS)[number];
  /** The axes that are logarithmic: any of `x` and `y`. */
  log: string;
  /** Shades this far on either side of zero. */
  band: number;
  lines: { id: string; label: Inline[] }[];
}

export const RACE_SPREADS = ['uniform', 'zipf', 'scan', 'mixed'] as const;

export const SWAP_PRESETS = ['blocking', 'threaded', 'thrashing'] as const;
export type SwapPreset = (typeof SWAP_PRESETS)[number];

export type Block =
  | { kind: 'paragraph'; content: Inline[] }
  | { kind: 'list'; ordered: boolean; items: Block[][] }
  /** The first row is the header. */
  | { kind: 'table'; rows: Inline[][][] }
  /** Client code, which the page labels as not run, or a Lua script, which opens in the editor. */
  | { kind: 'listing'; title: string; text: string; lua?: { keys: string[]; args: string[] } }
  | { kind: 'run'; name: string }
  /** A race of the eviction policies, named for the spread of its reads. */
  | { kind: 'race'; name: (typeof RACE_SPREADS)[number] }
  /** The model of the old virtual memory, named for the settings that it opens with. */
  | { kind: 'swap'; name: SwapPreset }
  | { kind: 'readout'; items: { label: Inline[]; value: Inline[] }[] }
  | ChartBlock
  | PredictBlock
  | TaskBlock
  | ClaimBlock;

export interface StepProse {
  id: string;
  title: string;
  blocks: Block[];
}

export interface Interview {
  answer: Block[];
  /** The one sentence that joins the classic answer to what is true by version. */
  versions: Block[];
  followUps: { question: Inline[]; answer: Block[] }[];
}

export interface Prose {
  title: string;
  question: string;
  steps: StepProse[];
  interview: Interview;
}

/** What a list of lessons needs. A Markdown file imported with `?card` gives only this. */
export interface Card {
  title: string;
  question: string;
  stepIds: string[];
}
