import { COST } from '../base/work';
import type { Dict } from './dict';
import type { DictEntry } from './dict-table';

const BUCKETS_PER_WANTED_ENTRY = 10;
const EMPTY_RUN_BEFORE_JUMP = 5;
const FAIR_SAMPLE_SIZE = 15;

/** A random non-empty bucket, then a random entry in it (`dictGetRandomKey`). Short chains are favoured. */
export function randomEntry<Value>(dict: Dict<Value>): DictEntry<Value> | null {
  if (dict.size === 0) return null;
  dict.rehash(1, 'sample');

  const { table, target, runtime } = dict;
  const firstInUse = Math.max(dict.rehashidx, 0);
  const chain: DictEntry<Value>[] = [];
  while (chain.length === 0) {
    const index = firstInUse + runtime.random.below(dict.bucketCount - firstInUse);
    if (index < table.size) table.collect(index, chain);
    else target?.collect(index - table.size, chain);
  }
  runtime.work.nanos += COST.dictOperation;
  return chain[runtime.random.below(chain.length)];
}

/**
 * Up to `wanted` entries from neighbouring buckets, starting at a random one (`dictGetSomeKeys`). That is
 * far cheaper than independent draws, and as good for eviction, because the hash already scatters keys.
 */
export function sampleEntries<Value>(dict: Dict<Value>, wanted: number): DictEntry<Value>[] {
  const count = Math.min(wanted, dict.size);
  for (let step = 0; step < count && dict.target !== null; step++) dict.rehash(1, 'sample');

  const { table, target, rehashidx } = dict;
  const { random, work } = dict.runtime;
  const widest = Math.max(table.size, target?.size ?? 0);
  const found: DictEntry<Value>[] = [];
  let index = random.below(widest);
  let emptyRun = 0;

  for (let visits = 0; found.length < count && visits < count * BUCKETS_PER_WANTED_ENTRY; visits++) {
    // In a shrink, both tables are empty between the end of the new one and the old one's unmoved part.
    if (target !== null && index >= target.size && index < rehashidx) index = rehashidx;

    const before = found.length;
    if (index >= rehashidx && index < table.size) table.collect(index, found);
    if (target !== null && index < target.size && found.length < count) target.collect(index, found);

    emptyRun = found.length === before ? emptyRun + 1 : 0;
    if (emptyRun >= EMPTY_RUN_BEFORE_JUMP && emptyRun > count) {
      index = random.below(widest);
      emptyRun = 0;
    } else {
      index = (index + 1) % widest;
    }
  }
  work.nanos += found.length * COST.visitEntry;

  // The last chain may overshoot. Reservoir sampling gives its tail the same chance as the rest.
  for (let extra = count; extra < found.length; extra++) {
    const replaced = random.below(extra + 1);
    if (replaced < count) found[replaced] = found[extra];
  }
  if (found.length > count) found.length = count;
  return found;
}

/** A random entry of a sample, which evens out chain lengths (`dictGetFairRandomKey`). */
export function fairRandomEntry<Value>(dict: Dict<Value>): DictEntry<Value> | null {
  const sample = sampleEntries(dict, FAIR_SAMPLE_SIZE);
  return sample.length === 0 ? randomEntry(dict) : sample[dict.runtime.random.below(sample.length)];
}
