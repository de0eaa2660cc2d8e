import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';

const UINT32_COUNT = 2 ** 32;

/** Small seeds start the generator in similar states, which it takes a few draws to leave. */
const WARM_UP_DRAWS = 32;

/** A seeded source of randomness: the same seed always gives the same draws. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    for (let draw = 0; draw < WARM_UP_DRAWS; draw++) this.generator.next();
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.generator.next() >>> 0) / UINT32_COUNT;
  }

  /** An integer from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  hex(digits: number): string {
    return Array.from({ length: digits }, () => this.below(16).toString(16)).join('');
  }
}
