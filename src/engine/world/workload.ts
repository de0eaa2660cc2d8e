import type { Bytes } from '../base/bytes';
import { checkLimit } from '../base/limit-error';
import type { Random } from '../base/random';
import { countBelow } from '../base/sorted';
import { isErrorReply, type Reply } from '../protocol/reply';
import type { Fill, Traffic, Workload } from './action';

export const WORKLOAD_LIMITS = {
  keys: 1_000_000,
  requests: 2_000_000,
  valueBytes: 1024 * 1024,
  elements: 10_000,
  /** One key's elements travel in one command, so they are bounded together. */
  bytesPerKey: 16 * 1024 * 1024,
  ms: 365 * 24 * 3600 * 1000,
};

const DEFAULT_ELEMENTS = 10;

/** A workload's way to the world: one client, and the clock. */
export interface Driver {
  readonly random: Random;
  request(argv: Bytes[]): Reply;
  wait(ms: number): void;
}

export interface WorkloadResult {
  hits: number;
  misses: number;
  errors: number;
}

export function checkWorkload(workload: Workload): void {
  checkLimit('valueBytes', workload.valueBytes, 0, WORKLOAD_LIMITS.valueBytes);
  checkLimit('ttlMs', workload.ttlMs, 1, WORKLOAD_LIMITS.ms);
  checkLimit('gapMs', workload.gapMs, 0, WORKLOAD_LIMITS.ms);
  if (workload.kind === 'fill') {
    const fitting = Math.floor(WORKLOAD_LIMITS.bytesPerKey / workload.valueBytes);
    checkLimit('count', workload.count, 0, WORKLOAD_LIMITS.keys);
    checkLimit('jitterMs', workload.jitterMs, 0, WORKLOAD_LIMITS.ms);
    checkLimit('elements', workload.elements, 1, Math.min(WORKLOAD_LIMITS.elements, fitting));
  } else {
    checkLimit('keys', workload.keys, 1, WORKLOAD_LIMITS.keys);
    checkLimit('requests', workload.requests, 0, WORKLOAD_LIMITS.requests);
  }
}

/** The commands that a fill sends in place of SET, in outline. */
export function specialCommandsOf(fill: Fill): Bytes[][] {
  return fill.addWith ?? collectionWrites({ ...fill, elements: 1 }) ?? [];
}

/** A workload, one key or one read at a time. No turn depends on how many are to come, so it can end at any. */
export class WorkloadRun {
  readonly result: WorkloadResult = { hits: 0, misses: 0, errors: 0 };
  readonly total: number;
  done = 0;

  private readonly value: Bytes;
  private readonly takeTurn: () => void;

  constructor(
    private readonly workload: Workload,
    private readonly driver: Driver,
  ) {
    this.value = 'x'.repeat(workload.valueBytes);
    this.total = workload.kind === 'fill' ? workload.count : workload.requests;
    this.takeTurn = workload.kind === 'fill' ? this.filler(workload) : this.reader(workload);
  }

  /** The workload that would do exactly what this run has done so far. */
  get performed(): Workload {
    const { workload, done } = this;
    return workload.kind === 'fill' ? { ...workload, count: done } : { ...workload, requests: done };
  }

  step(): void {
    this.takeTurn();
    this.done++;
  }

  private filler(fill: Fill): () => void {
    const { driver } = this;
    const writes = collectionWrites(fill);
    return () => {
      const key = fill.prefix + ((fill.first ?? 0) + this.done);
      const ttlMs = ttlOf(fill, driver.random);
      if (fill.addWith !== undefined) {
        for (const command of fill.addWith) this.write([...command, key]);
      } else if (writes === null) {
        this.set(key, ttlMs);
      } else if (writes.every(([name, ...rest]) => this.write([name, key, ...rest])) && ttlMs !== undefined) {
        this.write(['PEXPIRE', key, String(Math.round(ttlMs))]);
      }
      if (fill.gapMs) driver.wait(fill.gapMs);
    };
  }

  private reader(traffic: Traffic): () => void {
    const { driver, result } = this;
    const drawKey = keyDistribution(traffic, driver.random);
    return () => {
      const key = traffic.prefix + drawKey(this.done);
      const reply = driver.request(['GET', key]);
      if (reply === null) {
        result.misses++;
        this.set(key, traffic.ttlMs);
      } else if (isErrorReply(reply)) {
        result.errors++;
      } else {
        result.hits++;
      }
      driver.wait(traffic.gapMs);
    };
  }

  private set(key: Bytes, ttlMs: number | undefined): void {
    const { value } = this;
    this.write(
      ttlMs === undefined ? ['SET', key, value] : ['SET', key, value, 'PX', String(Math.round(ttlMs))],
    );
  }

  private write(argv: Bytes[]): boolean {
    const failed = isErrorReply(this.driver.request(argv));
    if (failed) this.result.errors++;
    return !failed;
  }
}

/** The commands that make one collection, each without its key. Null for a string. */
function collectionWrites({
  type = 'string',
  elements = DEFAULT_ELEMENTS,
  valueBytes,
}: Fill): Bytes[][] | null {
  if (type === 'string') return null;
  // Members must differ, so each ends in its number. One with no room for padding is an integer.
  const items = Array.from({ length: elements }, (_, index) => String(index).padStart(valueBytes, 'x'));
  switch (type) {
    case 'list':
      return [['RPUSH', ...items]];
    case 'set':
      return [['SADD', ...items]];
    case 'hash':
      return [['HSET', ...items.flatMap((item, index) => [`field${index}`, item])]];
    case 'zset':
      return [['ZADD', ...items.flatMap((item, index) => [String(index), item])]];
    case 'stream':
      return items.map((item) => ['XADD', '*', 'field', item]);
  }
}

function ttlOf({ ttlMs, jitterMs = 0 }: Fill, random: Random): number | undefined {
  return ttlMs === undefined ? undefined : ttlMs + random.below(jitterMs);
}

/** Gives the number of the key for each read. */
function keyDistribution({ distribution, keys }: Traffic, random: Random): (read: number) => number {
  if (distribution === 'uniform') return () => random.below(keys);
  if (distribution === 'scan') return (read) => read % keys;

  // Under Zipf's law, key number n is asked for in proportion to 1 / (n + 1).
  const cumulative = new Float64Array(keys);
  let total = 0;
  for (let number = 0; number < keys; number++) cumulative[number] = total += 1 / (number + 1);
  const drawZipf = (): number => countBelow(cumulative, random.fraction() * total);
  if (distribution === 'zipf') return drawZipf;
  return (read) => (read % 2 === 0 ? drawZipf() : (read >> 1) % keys);
}
