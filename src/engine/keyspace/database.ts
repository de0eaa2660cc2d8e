import type { Bytes } from '../base/bytes';
import type { Int64 } from '../base/integers';
import { COST, costInPass } from '../base/work';
import type { Subject } from '../frames/subject';
import { Dict } from '../structures/dict';
import { fairRandomEntry } from '../structures/dict-sampling';
import { sdsBytes } from '../structures/sds';
import { SharedInteger } from '../values/string';
import type { Value } from '../values/value';
import type { KeyspaceState } from './keyspace-state';

/** Past this load, a table grows even if that takes memory over the limit. */
const MAX_POSTPONED_LOAD = 1.618;

/**
 * Why a key is looked up. A `read` counts as a use and as a hit or miss. A `write` is a use only, an `inspect`
 * (TYPE, TTL, EXISTS) a hit or miss only, and an `introspect` (OBJECT) is that without a miss event.
 */
export type Access = 'read' | 'write' | 'inspect' | 'introspect';

/** Hears of every key that comes or goes, those from a file included. */
export interface KeyListener {
  added(key: Bytes): void;
  removed(key: Bytes): void;
  flushed(): void;
}

/**
 * One numbered database: a dict of keys, and a second dict of deadlines for the keys that have one.
 *
 * Every dict operation is a rehash step, so the methods here make exactly as many as Redis does. That
 * includes lookups that Redis makes only to assert that a key exists.
 */
export class Database {
  keys: Dict<Value>;
  /** Deadlines in Unix milliseconds. */
  expires: Dict<Int64>;
  /** The bucket of `expires` at which the next active round starts. */
  expiresCursor = 0;
  averageTtl = 0;
  keyListener: KeyListener | null = null;

  constructor(
    readonly id: number,
    private readonly state: KeyspaceState,
  ) {
    const { memory, settings, runtime } = state;
    const mayGrow = (bytes: number, load: number): boolean =>
      settings.maxmemory === 0 || load > MAX_POSTPONED_LOAD || memory.bytes + bytes <= settings.maxmemory;
    this.keys = new Dict(runtime, { memory, mayGrow, owner: { kind: 'keyspace', db: id } satisfies Subject });
    this.expires = new Dict(runtime, {
      memory,
      mayGrow,
      owner: { kind: 'expires', db: id } satisfies Subject,
    });
  }

  /** Redis's `lookupKey`. A dead key is deleted here, which is lazy expiry. */
  lookup(key: Bytes, access: Access): Value | null {
    const { state } = this;
    const entry = this.keys.find(key);
    if (entry === null || this.expireIfDue(key, access === 'write')) {
      if (access !== 'write') state.stats.misses++;
      if (access === 'read' || access === 'inspect') state.listener.keyMissed(this.id, key);
      return null;
    }
    const { value } = entry;
    const isUse = access === 'read' || access === 'write';
    if (isUse && !state.runtime.hasChild) state.usage.touch(value);
    if (access !== 'write') state.stats.hits++;
    state.memory.open(value);
    state.runtime.probe?.opened(this.id, key, value, isUse);
    return value;
  }

  /** The key must be new. */
  add(key: Bytes, value: Value): void {
    this.stampIfOwn(value);
    this.link(key, value);
  }

  /** For a key from a file, of which no client is told (`dbAddRDBLoad`). */
  addLoaded(key: Bytes, value: Value): void {
    this.stampIfOwn(value);
    this.store(key, value);
  }

  /** The key must exist. Its deadline stays. */
  overwrite(key: Bytes, value: Value): void {
    const { state } = this;
    const entry = this.keys.find(key)!;
    const old = entry.value;
    // How often a key is used does not change with its value.
    if (state.usage.tracksFrequency) value.lru = old.lru;
    else this.stampIfOwn(value);
    entry.value = value;
    state.free(old, state.settings['lazyfree-lazy-server-del']);
    this.takeOnBooks(key, value, false);
    state.listener.valueDropped(this.id, key, old);
  }

  /** Adds or overwrites (`setKey`). `exists` saves the lookup when the caller has just made it. */
  set(key: Bytes, value: Value, keepTtl = false, exists = this.lookup(key, 'write') !== null): void {
    if (exists) this.overwrite(key, value);
    else this.add(key, value);
    if (!keepTtl) this.removeDeadline(key);
  }

  delete(key: Bytes, lazily = this.state.settings['lazyfree-lazy-server-del']): boolean {
    const value = this.unlink(key);
    if (value !== null) this.state.free(value, lazily);
    return value !== null;
  }

  /** Gives a value another name or database. It keeps its usage data and the deadline passed. */
  transfer(key: Bytes, value: Value, deadline: Int64 | null, target: Database, newKey: Bytes): void {
    target.link(newKey, value);
    if (deadline !== null) target.setDeadline(newKey, deadline);
    this.unlink(key);
  }

  deadline(key: Bytes): Int64 | null {
    const entry = this.expires.find(key);
    if (entry === null) return null;
    this.keys.findAndIgnore(key);
    return entry.value;
  }

  /** The key must exist. Both dicts share its one copy of the name. */
  setDeadline(key: Bytes, deadline: Int64): void {
    const existing = this.expires.add(this.keys.find(key)!.key, deadline);
    if (existing !== null) existing.value = deadline;
    this.state.onDeadlineSet?.(this.id, key);
    this.state.runtime.probe?.report('expiry', this, { kind: 'set', key, at: Number(deadline) });
  }

  removeDeadline(key: Bytes): boolean {
    this.keys.findAndIgnore(key);
    if (this.expires.delete(key) === null) return false;
    this.state.runtime.probe?.report('expiry', this, { kind: 'persist', key });
    return true;
  }

  isExpired(key: Bytes): boolean {
    const deadline = this.deadline(key);
    return deadline !== null && this.state.now > deadline;
  }

  /** Redis's `expireIfNeeded`. Returns whether the key is dead. */
  expireIfDue(key: Bytes, isForWrite = false): boolean {
    const { state } = this;
    if (!this.isExpired(key) || state.ignoresDeadlines) return false;
    const isOwnWrite = isForWrite && !state.settings['replica-read-only'];
    if (state.isFrozen || (state.followsMaster && !isOwnWrite)) return true;
    const at = Number(this.expires.peek(key)?.value);
    this.state.runtime.probe?.report('expiry', this, { kind: 'lazy', key, at });
    this.expire(key);
    return true;
  }

  /** Deletes a dead key. */
  expire(key: Bytes): void {
    const { state } = this;
    const lazily = state.settings['lazyfree-lazy-expire'];
    state.listener.timed('expire-del', () => this.delete(key, lazily));
    state.stats.expiredKeys++;
    state.listener.keyReclaimed(this.id, key, 'expired', lazily);
  }

  randomKey(): Bytes | null {
    // When dead keys cannot be deleted, a database that holds nothing else would be searched for ever.
    for (let triesWhileFrozen = 100; ;) {
      const key = fairRandomEntry(this.keys)?.key ?? null;
      if (key === null || this.expires.find(key) === null || !this.expireIfDue(key)) return key;
      if ((this.state.isFrozen || this.state.followsMaster) && --triesWhileFrozen === 0) return key;
    }
  }

  /** Empties the database and returns how many keys it held. */
  flush(lazily: boolean): number {
    const { state } = this;
    const { work } = state.runtime;
    const { size } = this.keys;
    const nanosBefore = work.nanos;
    this.keys.forEach(({ key, value }) => {
      state.memory.bytes -= sdsBytes(key.length);
      state.free(value, false);
    });
    this.keys.clear();
    this.keyListener?.flushed();
    this.expires.clear();
    this.expiresCursor = 0;
    this.averageTtl = 0;

    work.nanos += size * costInPass(COST.freeElement, size);
    if (lazily) {
      // A lazy flush only swaps in empty dicts; the rest is the background thread's time.
      state.stats.lazyFreedObjects += size;
      work.lazyFreeNanos += work.nanos - nanosBefore;
      work.nanos = nanosBefore;
    }
    state.runtime.probe?.flushed(this.id);
    return size;
  }

  /** Exchanges the data. Clients keep their database number, and so see the other's keys. */
  swapWith(other: Database): void {
    [this.keys.owner, other.keys.owner] = [other.keys.owner, this.keys.owner];
    [this.expires.owner, other.expires.owner] = [other.expires.owner, this.expires.owner];
    [this.keys, other.keys] = [other.keys, this.keys];
    [this.expires, other.expires] = [other.expires, this.expires];
    [this.expiresCursor, other.expiresCursor] = [other.expiresCursor, this.expiresCursor];
    [this.averageTtl, other.averageTtl] = [other.averageTtl, this.averageTtl];
    this.state.runtime.probe?.swapped(this.id, other.id);
  }

  private stampIfOwn(value: Value): void {
    if (!(value instanceof SharedInteger)) this.state.usage.stampNew(value);
  }

  private link(key: Bytes, value: Value): void {
    this.store(key, value);
    this.state.listener.keyAdded(this.id, key, value);
  }

  private store(key: Bytes, value: Value): void {
    this.keys.add(key, value);
    this.keyListener?.added(key);
    this.state.memory.bytes += sdsBytes(key.length);
    this.takeOnBooks(key, value, true);
  }

  private takeOnBooks(key: Bytes, value: Value, isUse: boolean): void {
    const { memory, runtime } = this.state;
    memory.charge(value);
    // A new collection is filled after it is added.
    memory.open(value);
    runtime.probe?.opened(this.id, key, value, isUse);
  }

  private unlink(key: Bytes): Value | null {
    const { state } = this;
    this.expires.delete(key);
    const entry = this.keys.delete(key);
    if (entry === null) return null;
    this.keyListener?.removed(key);
    state.memory.bytes -= sdsBytes(key.length);
    state.runtime.work.nanos += COST.freeElement;
    state.runtime.probe?.removed(this.id, key);
    state.listener.valueDropped(this.id, key, entry.value);
    return entry.value;
  }
}
