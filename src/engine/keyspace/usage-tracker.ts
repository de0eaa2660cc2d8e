import type { Random } from '../base/random';
import type { Value } from '../values/value';
import { isLfu, type KeyspaceSettings } from './settings';

/** The LRU clock counts seconds in 24 bits, so it wraps after about 194 days. */
const LRU_CLOCK_MAX = 2 ** 24 - 1;
const MINUTE_STAMP_MAX = 2 ** 16 - 1;
export const LFU_COUNTER_MAX = 255;
/** A new key starts above zero, or it would be evicted before it had the chance to be used. */
const LFU_INITIAL_COUNTER = 5;

/**
 * Keeps each value's 24 bits of usage data. Under an LFU policy they are a 16-bit minute stamp and an 8-bit
 * counter; under any other, the LRU clock at the last use.
 */
export class UsageTracker {
  /** Set by cron, so that a lookup need not ask for the time. */
  lruClock = 0;

  constructor(
    private readonly settings: KeyspaceSettings,
    private readonly random: Random,
    private readonly clock: { readonly now: number },
  ) {}

  get tracksFrequency(): boolean {
    return isLfu(this.settings['maxmemory-policy']);
  }

  updateLruClock(): void {
    this.lruClock = Math.floor(this.clock.now / 1000) & LRU_CLOCK_MAX;
  }

  stampNew(value: Value): void {
    if (this.tracksFrequency) this.setFrequency(value, LFU_INITIAL_COUNTER);
    else value.lru = this.lruClock;
  }

  touch(value: Value): void {
    if (this.tracksFrequency) this.setFrequency(value, this.incremented(this.frequency(value)));
    else value.lru = this.lruClock;
  }

  idleSeconds(value: Value): number {
    return this.lruClock >= value.lru ? this.lruClock - value.lru : this.lruClock + LRU_CLOCK_MAX - value.lru;
  }

  setIdleSeconds(value: Value, seconds: number): void {
    const lastUse = this.lruClock - (seconds % LRU_CLOCK_MAX);
    value.lru = lastUse < 0 ? lastUse + LRU_CLOCK_MAX : lastUse;
  }

  /** The counter, less one for each decay period since it was last written (`LFUDecrAndReturn`). */
  frequency(value: Value): number {
    const stamp = value.lru >> 8;
    const now = this.minuteStamp();
    const minutes = now >= stamp ? now - stamp : now + MINUTE_STAMP_MAX - stamp;
    const decayTime = this.settings['lfu-decay-time'];
    const periods = decayTime === 0 ? 0 : Math.floor(minutes / decayTime);
    return Math.max(0, (value.lru & LFU_COUNTER_MAX) - periods);
  }

  setFrequency(value: Value, counter: number): void {
    value.lru = (this.minuteStamp() << 8) | counter;
  }

  /** The higher the counter, the less likely it is to rise, so 8 bits span a million uses (`LFULogIncr`). */
  private incremented(counter: number): number {
    if (counter === LFU_COUNTER_MAX) return counter;
    const earned = Math.max(0, counter - LFU_INITIAL_COUNTER);
    return this.random.fraction() < 1 / (earned * this.settings['lfu-log-factor'] + 1)
      ? counter + 1
      : counter;
  }

  private minuteStamp(): number {
    return Math.floor(this.clock.now / 60_000) & MINUTE_STAMP_MAX;
  }
}
