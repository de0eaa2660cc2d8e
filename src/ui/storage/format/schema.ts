import * as v from 'valibot';
import { FILE_LIMITS } from '../../../engine/base/file-limits';
import type { ViewName } from '../../../engine/frames/frame';
import type { LoggedAction } from '../../../engine/world/simulation';
import { VALUE_TYPES } from '../../keys/value-types';
import { PANEL_NAMES } from '../../stage/panel-names';
import { requestOf, requestsIn } from '../../state/journal';
import { VIEWS } from '../../views/registry';
import { LIMITS, Refusal } from './limits';

/** Goes up with any change that an earlier release would misread. Each version keeps a fixture in `e2e/fixtures`. */
export const FORMAT_VERSION = 1;

const YEAR_MS = 365 * 24 * 3600 * 1000;

const upTo = (most: number): v.GenericSchema<number> => v.pipe(v.number(), v.minValue(0), v.maxValue(most));
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const bytes = v.pipe(v.string(), v.regex(/^[\x00-\xff]*$/));
const client = v.pipe(whole, v.minValue(1), v.maxValue(100));
const amount = upTo(Infinity);
const ms = upTo(YEAR_MS);
const micros = upTo(200 * YEAR_MS * 1000);

const argv = v.pipe(v.array(bytes), v.nonEmpty());

/** A workload's other options pass as they are, and the engine checks them against its own limits. */
const WORKLOAD = { prefix: bytes, valueBytes: amount };

const ACTION = v.variant('kind', [
  v.object({
    kind: v.literal('command'),
    argv,
    client: v.optional(client),
  }),
  v.object({ kind: v.literal('connection'), client, change: v.picklist(['open', 'close']) }),
  v.object({ kind: v.literal('ziplist'), db: whole, key: bytes, isShown: v.boolean() }),
  // The network and the labs check their own moves.
  v.object({ kind: v.literal('network'), move: v.unknown() }),
  v.object({ kind: v.literal('lab'), lab: v.picklist(['loop', 'traffic', 'race']), move: v.unknown() }),
  v.object({
    kind: v.literal('run-until'),
    elapsedMicros: micros,
    isLeap: v.boolean(),
    request: v.nullable(
      v.variant('kind', [
        v.object({ kind: v.literal('tick') }),
        v.object({ kind: v.literal('advance'), ms }),
      ]),
    ),
  }),
  v.looseObject({
    kind: v.literal('fill'),
    ...WORKLOAD,
    count: amount,
    type: v.optional(v.picklist(VALUE_TYPES)),
    elements: v.optional(amount),
    addWith: v.optional(v.array(argv)),
  }),
  v.looseObject({
    kind: v.literal('traffic'),
    ...WORKLOAD,
    keys: amount,
    requests: amount,
    distribution: v.picklist(['uniform', 'zipf', 'scan', 'mixed']),
    gapMs: ms,
  }),
]);

/** A kind of action with no schema above could be saved but never opened. Such a kind does not compile here. */
type WithSchema<Action extends Pick<v.InferOutput<typeof ACTION>, 'kind'>> = Action;

const LOG = v.pipe(
  v.array(ACTION),
  v.transform((log) => log as WithSchema<LoggedAction>[]),
  // Two runs of the clock in a row would merge in a replay, and shift every later index.
  v.check((log) =>
    log.every((action, index) => index === 0 || !!requestOf(action) || !!requestOf(log[index - 1])),
  ),
);

const DATASET = v.object({
  rdb: v.custom<Uint8Array>((value) => value instanceof Uint8Array),
  config: v.array(v.tuple([bytes, bytes])),
  elapsedMicros: micros,
  db: whole,
  capacityBytes: v.optional(upTo(FILE_LIMITS.dataBytes)),
});

const BASE = v.variant('reason', [
  v.object({ data: DATASET, reason: v.picklist(['overlong', 'differs', 'skipped']) }),
  v.object({ data: DATASET, reason: v.literal('file'), name: v.string() }),
]);

const SUBJECT = v.variant('kind', [
  v.object({ kind: v.picklist(['keyspace', 'expires']), db: whole }),
  v.object({ kind: v.literal('value'), db: whole, key: bytes }),
]);

const PLACE = v.object({
  view: v.custom<ViewName>((name) => Object.hasOwn(VIEWS, name as string)),
  subject: v.nullable(SUBJECT),
  /** What covers the view, if anything does. */
  panel: v.nullish(v.picklist(PANEL_NAMES)),
  /** Null is the present. With no `frame`, it is the state just after that entry of the log. */
  moment: v.nullable(
    v.object({ logIndex: whole, frame: v.nullable(v.object({ atMicros: micros, index: whole })) }),
  ),
});

const WORLD = v.pipe(
  v.object({
    /** The release that ran it. */
    engine: v.pipe(v.string(), v.maxLength(40)),
    seed: whole,
    base: v.nullable(BASE),
    log: LOG,
    checkpoint: v.nullable(v.object({ length: whole, untilMicros: v.nullable(micros), digest: v.string() })),
    /** The data at the checkpoint. A link has no room for it. */
    data: v.nullable(DATASET),
    /** A view that this release lacks is no reason to refuse the data. */
    place: v.fallback(v.nullable(PLACE), null),
    clockRunning: v.boolean(),
  }),
  v.check(({ log, checkpoint, data }) => (checkpoint ? checkpoint.length <= log.length : data === null)),
);

const ARCHIVE = v.variant('kind', [
  v.object({ kind: v.literal('world'), world: WORLD }),
  v.object({
    kind: v.literal('everything'),
    sandboxes: v.array(v.object({ savedAt: whole, keyCount: whole, world: WORLD })),
    /** Names, and their values as JSON. */
    values: v.array(v.tuple([v.string(), v.string()])),
  }),
]);

export type SavedWorld = v.InferOutput<typeof WORLD>;
export type Base = NonNullable<SavedWorld['base']>;
export type Place = v.InferOutput<typeof PLACE>;
export type Archive = v.InferOutput<typeof ARCHIVE>;

function checked<Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Value {
  const version = v.safeParse(v.object({ format: whole }), input);
  if (version.success && version.output.format > FORMAT_VERSION) throw new Refusal('newer');
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (!version.success || !result.success) throw new Refusal('damaged');
  return result.output;
}

/** Throws a `Refusal`, as does `checkedArchive`. */
export function checkedWorld(input: unknown): SavedWorld {
  return checked(WORLD, input);
}

export function checkedArchive(input: unknown, mostRequests: number): Archive {
  const archive = checked(ARCHIVE, input);
  const worlds = archive.kind === 'world' ? [archive.world] : archive.sandboxes.map(({ world }) => world);
  if (worlds.length > LIMITS.sandboxes) throw new Refusal('too-large');
  if (worlds.some(({ log }) => log.length > LIMITS.logEntries || requestsIn(log) > mostRequests)) {
    throw new Refusal('too-long');
  }
  return archive;
}
