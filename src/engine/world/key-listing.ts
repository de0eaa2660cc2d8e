import type { Bytes } from '../base/bytes';
import { globMatches } from '../base/glob';
import type { Database } from '../keyspace/database';
import { DEFAULT_MEMORY_SAMPLES, memoryUsageOf } from '../keyspace/memory-usage';
import type { Server } from '../server/server';
import type { DictEntry } from '../structures/dict-table';
import type { Value, ValueType } from '../values/value';

/** `usage` is the idle time or, under an LFU policy, the counter. `bucket` is the order of KEYS. */
export type KeyOrder = 'key' | 'ttl' | 'bytes' | 'usage' | 'bucket';

export interface KeySearch {
  db: number;
  /** A glob, as KEYS takes it. */
  pattern: Bytes;
  type: ValueType | null;
  order: KeyOrder;
  descending: boolean;
}

export interface KeyFacts {
  type: ValueType;
  encoding: string;
  length: number;
  /** Negative for a dead key that has not been deleted. */
  ttlMs: number | null;
  /** As MEMORY USAGE answers. */
  bytes: number;
  usage: number;
  table: number;
  bucket: number;
}

export interface KeyRow {
  key: Bytes;
  /** Null if the key has gone since it was listed. */
  facts: KeyFacts | null;
}

/** Work that may be put down at each yield, which gives the share that is done. */
export type Gradual<Result> = Generator<number, Result, void>;

const KEYS_PER_YIELD = 2048;

type Entry = DictEntry<Value>;

function ttlOf({ keyspace }: Server, db: Database, key: Bytes): number | null {
  const deadline = db.expires.peek(key)?.value;
  return deadline === undefined ? null : Number(deadline) - keyspace.now;
}

function usageOf({ keyspace: { usage } }: Server, value: Value): number {
  return usage.tracksFrequency ? usage.frequency(value) : usage.idleSeconds(value);
}

function placeOf(db: Database, entry: Entry): Pick<KeyFacts, 'table' | 'bucket'> {
  const { table, target } = db.keys;
  let link = table.buckets[entry.hash & table.mask];
  while (link !== null && link !== entry) link = link.next;
  if (link === null && target !== null) return { table: 1, bucket: entry.hash & target.mask };
  return { table: 0, bucket: entry.hash & table.mask };
}

export function describeKey(server: Server, dbId: number, key: Bytes): KeyRow {
  const db = server.keyspace.databases[dbId];
  const entry = db.keys.peek(key);
  if (entry === null) return { key, facts: null };
  const { type, encoding, length } = entry.value;
  const ttlMs = ttlOf(server, db, key);
  const bytes = memoryUsageOf(entry, DEFAULT_MEMORY_SAMPLES);
  const usage = usageOf(server, entry.value);
  return { key, facts: { type, encoding, length, ttlMs, bytes, usage, ...placeOf(db, entry) } };
}

function rankOf(server: Server, { db, order }: KeySearch, entry: Entry): number | Bytes {
  if (order === 'bytes') return memoryUsageOf(entry, DEFAULT_MEMORY_SAMPLES);
  if (order === 'usage') return usageOf(server, entry.value);
  if (order !== 'ttl') return entry.key;
  return Number(server.keyspace.databases[db].expires.peek(entry.key)?.value ?? Infinity);
}

/** The keys that match, in order. They are those of the moment when it begins, whatever happens between yields. */
export function* listKeys(server: Server, search: KeySearch): Gradual<Bytes[]> {
  const { pattern, type, order, descending } = search;
  const dict = server.keyspace.databases[search.db].keys;
  const entries = new Array<Entry>(dict.size);
  let count = 0;
  dict.forEach((entry) => (entries[count++] = entry));

  const keys: Bytes[] = [];
  const ranks: (number | Bytes)[] = [];
  for (let index = 0; index < count; index++) {
    const entry = entries[index];
    if (
      (type === null || entry.value.type === type) &&
      (pattern === '*' || globMatches(pattern, entry.key))
    ) {
      keys.push(entry.key);
      if (order !== 'bucket') ranks.push(rankOf(server, search, entry));
    }
    if (index % KEYS_PER_YIELD === 0) yield index / count / 2;
  }
  const sorted = order === 'bucket' ? keys : yield* sortGradually(keys, ranks);
  return descending ? sorted.reverse() : sorted;
}

/** A merge sort, since the built-in one cannot pause and takes seconds over a million strings. */
function* sortGradually(keys: Bytes[], ranks: (number | Bytes)[]): Gradual<Bytes[]> {
  const { length } = keys;
  let from = new Uint32Array(length).map((_, index) => index);
  let to = new Uint32Array(length);
  for (let width = 1; width < length; width *= 2) {
    for (let start = 0; start < length; start += 2 * width) {
      const middle = Math.min(start + width, length);
      const end = Math.min(middle + width, length);
      for (let left = start, right = middle, place = start; place < end; place++) {
        const takesLeft = right === end || (left < middle && ranks[from[left]] <= ranks[from[right]]);
        to[place] = from[takesLeft ? left++ : right++];
        if (place % KEYS_PER_YIELD === 0) yield 0.5 + Math.log2(width) / Math.log2(length) / 2;
      }
    }
    [from, to] = [to, from];
  }
  const sorted = new Array<Bytes>(length);
  for (let place = 0; place < length; place++) sorted[place] = keys[from[place]];
  return sorted;
}
