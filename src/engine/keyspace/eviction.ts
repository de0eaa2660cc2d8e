import type { Bytes } from '../base/bytes';
import type { Candidate, EvictionEvent } from '../frames/eviction';
import type { Dict } from '../structures/dict';
import { randomEntry, sampleEntries } from '../structures/dict-sampling';
import type { Value } from '../values/value';
import type { Database } from './database';
import { EvictionPool, type PoolEntry } from './eviction-pool';
import type { KeyspaceState } from './keyspace-state';
import { isLfu, isVolatile, orderOf } from './settings';
import { LFU_COUNTER_MAX } from './usage-tracker';

const KEYS_PER_CLOCK_CHECK = 16;

/** `unfinished` means that time ran out with memory still over the limit; `stuck`, that nothing can go. */
export type EvictionResult = 'within-limit' | 'unfinished' | 'stuck';

/** Frees memory when it is over `maxmemory` (`performEvictions`). */
export class Eviction {
  readonly pool = new EvictionPool();
  private lastRandomDatabase = 0;

  constructor(
    private readonly state: KeyspaceState,
    private readonly databases: readonly Database[],
  ) {}

  get excessBytes(): number {
    const { maxmemory } = this.state.settings;
    const { bytes, exemptBytes } = this.state.memory;
    return maxmemory === 0 ? 0 : Math.max(0, bytes - exemptBytes - maxmemory);
  }

  /** The dict whose keys the policy may evict. */
  candidatesIn(db: Database): Dict<unknown> {
    return isVolatile(this.state.settings['maxmemory-policy']) ? db.expires : db.keys;
  }

  /** What the policy compares. Looking it up takes no rehash step. */
  measure(db: Database, key: Bytes, value: Value): number {
    const { settings, usage, now } = this.state;
    const policy = settings['maxmemory-policy'];
    if (policy === 'volatile-ttl') return Number(db.expires.peek(key)?.value) - now;
    return isLfu(policy) ? usage.frequency(value) : usage.idleSeconds(value) * 1000;
  }

  run(): EvictionResult {
    const { state } = this;
    const { excessBytes } = this;
    if (excessBytes === 0 || state.isFrozen) return 'within-limit';
    if (state.followsMaster && state.settings['replica-ignore-maxmemory']) return 'within-limit';
    const policy = state.settings['maxmemory-policy'];
    if (policy === 'noeviction') {
      this.report({ kind: 'stuck', reason: 'noeviction' });
      return 'stuck';
    }
    this.report({ kind: 'over-limit', excessBytes });

    const stopAtMicros = state.readClock() + timeLimitMicros(state.settings['maxmemory-eviction-tenacity']);
    const isRandom = policy === 'allkeys-random' || policy === 'volatile-random';
    for (let evicted = 1, freedBytes = 0; freedBytes < excessBytes; evicted++) {
      const victim = isRandom ? this.pickAtRandom() : this.pickFromPool();
      if (victim === null) {
        this.report({ kind: 'stuck', reason: 'no-candidates' });
        return 'stuck';
      }
      freedBytes += this.evict(victim);
      if (evicted % KEYS_PER_CLOCK_CHECK === 0 && state.host.nowMicros() > stopAtMicros) return 'unfinished';
    }
    return 'within-limit';
  }

  private pickAtRandom(): Candidate | null {
    const { databases } = this;
    for (let tries = 0; tries < databases.length; tries++) {
      this.lastRandomDatabase = (this.lastRandomDatabase + 1) % databases.length;
      const db = databases[this.lastRandomDatabase];
      const entry = randomEntry(this.candidatesIn(db));
      if (entry !== null) return { db: db.id, key: entry.key, measure: 0, order: 'LRU' };
    }
    return null;
  }

  private pickFromPool(): Candidate | null {
    const { entries } = this.pool;
    for (;;) {
      let hasCandidates = false;
      for (const db of this.databases) {
        if (db.keys.size === 0 || this.candidatesIn(db).size === 0) continue;
        hasCandidates = true;
        this.offerSample(db);
      }
      if (!hasCandidates) return null;

      for (let best = entries.pop(); best !== undefined; best = entries.pop()) {
        // A key may have been deleted since it was sampled.
        if (this.candidatesIn(this.databases[best.db]).find(best.key) !== null) return best;
      }
    }
  }

  /** Redis's `evictionPoolPopulate`. */
  private offerSample(db: Database): void {
    const { settings, now } = this.state;
    const policy = settings['maxmemory-policy'];
    const entries = sampleEntries(this.candidatesIn(db), settings['maxmemory-samples']);
    const order = orderOf(policy);
    const sample = entries.map(({ key, value }): PoolEntry => {
      if (policy === 'volatile-ttl') {
        const deadline = Number(value);
        // The pool outlives a change of policy, and in Redis these scores outrank any idle time or counter.
        return { db: db.id, key, order, measure: deadline - now, score: Number.MAX_SAFE_INTEGER - deadline };
      }
      const measure = this.measure(db, key, isVolatile(policy) ? db.keys.find(key)!.value : (value as Value));
      return { db: db.id, key, order, measure, score: isLfu(policy) ? LFU_COUNTER_MAX - measure : measure };
    });
    this.report({ kind: 'sample', sample });
    const admitted = sample.filter((candidate) => this.pool.offer(candidate));
    this.report({ kind: 'pool', sample, admitted });
  }

  /** Returns the bytes freed. */
  private evict(victim: Candidate): number {
    const { state } = this;
    const lazily = state.settings['lazyfree-lazy-eviction'];
    const bytesBefore = state.memory.bytes;
    this.report({ kind: 'evict', victim });
    state.listener.timed('eviction-del', () => this.databases[victim.db].delete(victim.key, lazily));
    const freedBytes = bytesBefore - state.memory.bytes;
    state.stats.evictedKeys++;
    this.report({ kind: 'evicted', victim, freedBytes });
    state.listener.keyReclaimed(victim.db, victim.key, 'evicted', lazily);
    return freedBytes;
  }

  private report(event: EvictionEvent): void {
    this.state.runtime.probe?.report('eviction', this, event);
  }
}

/** The default tenacity of 10 allows 500 µs, so that clients are served between passes. */
function timeLimitMicros(tenacity: number): number {
  if (tenacity <= 10) return 50 * tenacity;
  return tenacity < 100 ? 500 * 1.15 ** (tenacity - 10) : Infinity;
}
