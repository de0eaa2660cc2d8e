import * as v from 'valibot';
import { checkLimit } from '../../base/limit-error';

export const FAILURES = [
  'none',
  'coldStart',
  'penetration',
  'breakdown',
  'avalanche',
  'redisDown',
  'databaseDown',
] as const;

/** The ids of a penetration: below zero, a short list of plausible ones, or ever new plausible ones. */
export const ATTACKS = ['negative', 'repeated', 'random'] as const;

/** In the order in which a request meets them. The last three change the design, and cure no failure. */
export const REMEDIES = [
  'validation',
  'signedIds',
  'blacklist',
  'allowList',
  'bloom',
  'cachedNulls',
  'mutex',
  'logicalExpiry',
  'earlyRefresh',
  'jitter',
  'warming',
  'backupCopy',
  'localCache',
  'queue',
  'rateLimit',
  'breaker',
  'degrade',
  'noCache',
  'replicaReads',
  'binlog',
] as const;

const OPENINGS = ['traces', 'hotKeys', 'bloom'] as const;

export type Failure = (typeof FAILURES)[number];
export type Attack = (typeof ATTACKS)[number];
export type Remedy = (typeof REMEDIES)[number];

export interface Bounds {
  usual: number;
  min: number;
  max: number;
}

/** What both runs of an experiment share. */
export const SETTINGS = {
  rate: { usual: 2000, min: 100, max: 20_000 },
  seconds: { usual: 10, min: 2, max: 60 },
  products: { usual: 5000, min: 100, max: 20_000 },
  ttlSeconds: { usual: 60, min: 1, max: 3600 },
  writes: { usual: 10, min: 0, max: 1000 },
  connections: { usual: 10, min: 1, max: 200 },
  queryMs: { usual: 20, min: 1, max: 1000 },
  hotQueryMs: { usual: 400, min: 1, max: 5000 },
  timeoutMs: { usual: 1000, min: 10, max: 5000 },
  lagMs: { usual: 500, min: 0, max: 10_000 },
  attackers: { usual: 10, min: 1, max: 100_000 },
  seed: { usual: 1, min: 1, max: 1_000_000 },
} satisfies Record<string, Bounds>;

/** The numbers that belong to a remedy. */
export const TUNING = {
  nullTtlSeconds: { usual: 30, min: 1, max: 300 },
  bloomBitsPerId: { usual: 10, min: 1, max: 32 },
  bloomHashes: { usual: 7, min: 1, max: 16 },
  jitterSeconds: { usual: 30, min: 1, max: 600 },
  warmPercent: { usual: 60, min: 1, max: 100 },
} satisfies Record<string, Bounds>;

export type Settings = Record<keyof typeof SETTINGS, number>;
export type Tuning = Record<keyof typeof TUNING, number>;

/** How one run's application is built. */
export interface Plan {
  remedies: Remedy[];
  tuning?: Partial<Tuning>;
}

/** One failure, met by one or two applications that get the very same requests. */
export interface Experiment {
  failure: Failure;
  attack?: Attack;
  settings?: Partial<Settings>;
  plans: Plan[];
  /** The remedies that the page lists, if not all. */
  offered?: Remedy[];
  /** What the page shows under the flow of requests, if not the charts. */
  opensOn?: (typeof OPENINGS)[number];
}

export function withDefaults<Name extends string>(
  bounds: Record<Name, Bounds>,
  chosen: Partial<Record<Name, number>> = {},
): Record<Name, number> {
  const names = Object.keys(bounds) as Name[];
  const entries = names.map((name) => [name, chosen[name] ?? bounds[name].usual]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

const remedyList = v.pipe(v.array(v.picklist(REMEDIES)), v.maxLength(REMEDIES.length));
const numbersFor = (bounds: Record<string, Bounds>): v.GenericSchema =>
  v.record(v.picklist(Object.keys(bounds)), v.pipe(v.number(), v.integer()));

const EXPERIMENT = v.strictObject({
  failure: v.picklist(FAILURES),
  attack: v.optional(v.picklist(ATTACKS)),
  settings: v.optional(numbersFor(SETTINGS)),
  plans: v.pipe(
    v.array(v.strictObject({ remedies: remedyList, tuning: v.optional(numbersFor(TUNING)) })),
    v.minLength(1),
    v.maxLength(2),
  ),
  offered: v.optional(remedyList),
  opensOn: v.optional(v.picklist(OPENINGS)),
});

function checkBounds(bounds: Record<string, Bounds>, chosen: Partial<Record<string, number>> = {}): void {
  for (const [name, { min, max }] of Object.entries(bounds)) checkLimit(name, chosen[name], min, max);
}

export function checkExperiment(experiment: unknown): void {
  if (!v.is(EXPERIMENT, experiment)) throw new RangeError('This is not an experiment of the traffic lab');
  const { settings, plans } = experiment as Experiment;
  checkBounds(SETTINGS, settings);
  for (const { tuning } of plans) checkBounds(TUNING, tuning);
}
