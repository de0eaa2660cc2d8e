import type { Bytes } from '../base/bytes';
import type { Random } from '../base/random';
import { countBelow } from '../base/sorted';
import { isErrorReply, type Reply } from '../protocol/reply';
import type { Fill, Traffic, Workload } from './action';

export const WORKLOAD_LIMITS = {
  keys: 1_000_000,
  requests: 2_000_000,
  valueBytes: 1024 * 1024,
  ms: 365 * 24 * 3600 * 1000,
};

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

/** Throws a RangeError that names the number at fault. */
export function checkWorkload(workload: Workload): void {
  const check = (name: string, value: number | undefined, min: number, max: number): void => {
    if (value !== undefined && !(value >= min && value <= max)) {
      throw new RangeError(`${name} must be between ${min} and ${max}`);
    }
  };
  check('valueBytes', workload.valueBytes, 0, WORKLOAD_LIMITS.valueBytes);
  check('ttlMs', workload.ttlMs, 1, WORKLOAD_LIMITS.ms);
  check('gapMs', workload.gapMs, 0, WORKLOAD_LIMITS.ms);
  if (workload.kind === 'fill') {
    check('count', workload.count, 0, WORKLOAD_LIMITS.keys);
    check('jitterMs', workload.jitterMs, 0, WORKLOAD_LIMITS.ms);
  } else {
    check('keys', workload.keys, 1, WORKLOAD_LIMITS.keys);
    check('requests', workload.requests, 0, WORKLOAD_LIMITS.requests);
  }
}

export function runWorkload(workload: Workload, driver: Driver): WorkloadResult {
  const result = { hits: 0, misses: 0, errors: 0 };
  const value = 'x'.repeat(workload.valueBytes);
  const set = (key: Bytes, ttlMs: number | undefined): void => {
    const argv =
      ttlMs === undefined ? ['SET', key, value] : ['SET', key, value, 'PX', String(Math.round(ttlMs))];
    if (isErrorReply(driver.request(argv))) result.errors++;
  };

  if (workload.kind === 'fill') {
    for (let number = 0; number < workload.count; number++) {
      const name = workload.prefix + ((workload.first ?? 0) + number);
      if (workload.addWith === undefined) set(name, ttlOf(workload, driver.random));
      for (const command of workload.addWith ?? []) {
        if (isErrorReply(driver.request([...command, name]))) result.errors++;
      }
      if (workload.gapMs) driver.wait(workload.gapMs);
    }
    return result;
  }

  const drawKey = keyDistribution(workload, driver.random);
  for (let request = 0; request < workload.requests; request++) {
    const key = workload.prefix + drawKey();
    const reply = driver.request(['GET', key]);
    if (reply === null) {
      result.misses++;
      set(key, workload.ttlMs);
    } else if (isErrorReply(reply)) {
      result.errors++;
    } else {
      result.hits++;
    }
    driver.wait(workload.gapMs);
  }
  return result;
}

function ttlOf({ ttlMs, jitterMs = 0 }: Fill, random: Random): number | undefined {
  return ttlMs === undefined ? undefined : ttlMs + random.below(jitterMs);
}

/** Under Zipf's law, key number n is asked for in proportion to 1 / (n + 1). */
function keyDistribution({ distribution, keys }: Traffic, random: Random): () => number {
  if (distribution === 'uniform') return () => random.below(keys);

  const cumulative = new Float64Array(keys);
  let total = 0;
  for (let number = 0; number < keys; number++) cumulative[number] = total += 1 / (number + 1);
  return () => countBelow(cumulative, random.fraction() * total);
}
