import type { Dict } from '../structures/dict';
import type { Runtime } from '../structures/runtime';

/** In C: the type, the encoding, 24 bits of LRU or LFU data, a reference count and a pointer. */
export const OBJECT_BYTES = 16;

export type ValueType = 'string' | 'list' | 'set' | 'zset' | 'hash' | 'stream';

/** The sizes up to which a collection keeps its compact encoding. */
export interface EncodingLimits {
  readonly 'hash-max-listpack-entries': number;
  readonly 'hash-max-listpack-value': number;
  readonly 'set-max-intset-entries': number;
  readonly 'zset-max-listpack-entries': number;
  readonly 'zset-max-listpack-value': number;
  readonly 'list-max-listpack-size': number;
  readonly 'list-compress-depth': number;
  readonly 'stream-node-max-entries': number;
  readonly 'stream-node-max-bytes': number;
  readonly 'hll-sparse-max-bytes': number;
}

export interface ValueContext {
  readonly runtime: Runtime;
  readonly settings: EncodingLimits;
}

export const NOT_CHARGED = -1;

/** What a key holds: Redis's `redisObject`. Each kind picks and converts its own encoding. */
export abstract class Value {
  /** The LRU clock at the last use or, under an LFU policy, a minute stamp and a counter. */
  declare lru: number;
  /** How much of `bytes` the keyspace has counted as used memory. */
  declare charged: number;

  /** With this many subclasses, V8 is several times slower to define a class field than to assign one. */
  constructor() {
    this.lru = 0;
    this.charged = NOT_CHARGED;
  }

  abstract get type(): ValueType;
  /** As OBJECT ENCODING names it. */
  abstract get encoding(): string;
  /** Elements in a collection, or bytes in a string. */
  abstract get length(): number;
  /** All that Redis would have allocated for it. Must take constant time: it is read after every use. */
  abstract get bytes(): number;
  /** How many allocations it takes to free, roughly. */
  abstract get freeEffort(): number;

  /** The dict of its fields or members, in the encodings that have one. */
  get elementDict(): Dict<unknown> | null {
    return null;
  }

  /** What MEMORY USAGE answers for the value alone: an estimate from its first `samples` elements. */
  abstract estimateBytes(samples: number): number;
  abstract copy(): Value;
}

export function reportConversion(
  context: ValueContext,
  value: Value,
  from: string,
  setting: keyof EncodingLimits | null,
): void {
  const limit = setting === null ? 0 : context.settings[setting];
  context.runtime.probe?.report('value', value, {
    kind: 'convert',
    from,
    to: value.encoding,
    setting,
    limit,
  });
}
