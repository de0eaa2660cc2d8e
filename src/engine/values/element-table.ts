import type { Bytes } from '../base/bytes';
import { allocationSize, ByteCounter, POINTER_BYTES } from '../base/memory';
import { Dict, DICT_BYTES } from '../structures/dict';
import { type DictEntry, ENTRY_BYTES } from '../structures/dict-table';
import type { Runtime } from '../structures/runtime';
import { sdsBytes } from '../structures/sds';
import { OBJECT_BYTES } from './value';

/** The dict inside a large hash, set or sorted set, with the memory of its keys counted. */
export class ElementTable<Payload> {
  readonly memory = new ByteCounter();
  readonly dict: Dict<Payload>;

  constructor(runtime: Runtime, expectedSize = 0) {
    this.memory.bytes = allocationSize(DICT_BYTES);
    this.dict = new Dict(runtime, { memory: this.memory, owner: null });
    if (expectedSize > 0) this.dict.resizeFor(expectedSize);
  }

  /** Returns whether the key is new. */
  add(key: Bytes, payload: Payload): boolean {
    if (this.dict.add(key, payload) !== null) return false;
    this.memory.bytes += sdsBytes(key.length);
    return true;
  }

  /** Cron never visits these dicts, so the caller checks `dict.shrinkIfSparse` when it has finished deleting. */
  delete(key: Bytes): DictEntry<Payload> | null {
    const removed = this.dict.delete(key);
    if (removed !== null) this.memory.bytes -= sdsBytes(key.length);
    return removed;
  }

  /**
   * MEMORY USAGE: the object, `otherBytes`, the buckets, and the mean size of the sampled elements for each one.
   * It is one floating-point sum, cut to a whole number at the end; another order can be a byte off.
   */
  estimateBytes(sampledBytes: number, sampled: number, otherBytes = 0): number {
    const fixedBytes = OBJECT_BYTES + otherBytes + DICT_BYTES + POINTER_BYTES * this.dict.bucketCount;
    if (sampled === 0) return fixedBytes;
    return Math.floor(fixedBytes + ((sampledBytes + sampled * ENTRY_BYTES) / sampled) * this.dict.size);
  }

  /** The same, sampling the first entries in the dict's own order. */
  estimateFromEntries(samples: number, payloadBytes: (payload: Payload) => number): number {
    let sampledBytes = 0;
    let sampled = 0;
    this.dict.forEach(({ key, value }) => {
      sampledBytes += sdsBytes(key.length) + payloadBytes(value);
      return ++sampled < samples;
    });
    return this.estimateBytes(sampledBytes, sampled);
  }
}
