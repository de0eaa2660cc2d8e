import { type DictEntry, ENTRY_BYTES } from '../structures/dict-table';
import { sdsBytes } from '../structures/sds';
import type { Value } from '../values/value';

export const DEFAULT_MEMORY_SAMPLES = 5;

/** What MEMORY USAGE answers: the value, estimated from its first elements, with its key and dict entry. */
export function memoryUsageOf({ key, value }: DictEntry<Value>, samples: number): number {
  return value.estimateBytes(samples) + sdsBytes(key.length) + ENTRY_BYTES;
}
