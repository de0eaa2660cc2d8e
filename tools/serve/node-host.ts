import { randomBytes, randomInt } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import { getHeapStatistics } from 'node:v8';
import type { Host } from '../../src/engine/base/host';
import { Random } from '../../src/engine/base/random';
import { WorkCounter } from '../../src/engine/base/work';

/** Data takes several times more room in JavaScript than in Redis, and the garbage collector needs some too. */
const HEAP_BYTES_PER_REDIS_BYTE = 5;

/** The real clock and fresh randomness. */
export function createNodeHost(): Host {
  const startedAt = performance.timeOrigin;
  return {
    nowMicros: () => Math.floor((startedAt + performance.now()) * 1000),
    random: new Random(randomInt(2 ** 31)),
    secretHex: (digits) => randomBytes(digits).toString('hex').slice(0, digits),
    work: new WorkCounter(),
    capacityBytes: Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_PER_REDIS_BYTE),
    sleep: (micros) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, micros / 1000),
    // A client chose these bytes, so none of them may reach the terminal as a control code.
    log: (text) => console.log(text.replace(/[^\n -~]/g, '?')),
  };
}
