import type { Bytes } from '../base/bytes';
import { allocationSize, ByteCounter, POINTER_BYTES } from '../base/memory';
import { Dict, DICT_BYTES } from '../structures/dict';
import { type DictEntry, ENTRY_BYTES } from '../structures/dict-table';
import type { Runtime } from '../structures/runtime';
import { sdsBytes } from '../structures/sds';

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

  /** The dict's share of MEMORY USAGE: its buckets, and the mean size of the sampled elements for each one. */
  estimateBytes(sampledBytes: number, sampled: number): number {
    const elements = sampled === 0 ? 0 : (sampledBytes / sampled + ENTRY_BYTES) * this.dict.size;
    return DICT_BYTES + POINTER_BYTES * this.dict.bucketCount + Math.floor(elements);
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
