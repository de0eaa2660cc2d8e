import type { Bytes } from '../base/bytes';
import { keySlot } from '../base/key-slot';
import type { KeyListener } from '../keyspace/database';

/** Redis threads a list for each slot through its dict entries, so that a slot's keys are found without a scan. */
export class KeysBySlot implements KeyListener {
  /** Only slots that have keys, each oldest first. */
  private readonly slots = new Map<number, Set<Bytes>>();

  added(key: Bytes): void {
    const slot = keySlot(key);
    const keys = this.slots.get(slot);
    if (keys === undefined) this.slots.set(slot, new Set([key]));
    else keys.add(key);
  }

  removed(key: Bytes): void {
    const slot = keySlot(key);
    const keys = this.slots.get(slot)!;
    keys.delete(key);
    if (keys.size === 0) this.slots.delete(slot);
  }

  flushed(): void {
    this.slots.clear();
  }

  get occupiedSlots(): number[] {
    return [...this.slots.keys()].sort((a, b) => a - b);
  }

  countIn(slot: number): number {
    return this.slots.get(slot)?.size ?? 0;
  }

  /** Newest first, as in Redis. */
  keysIn(slot: number, limit = Infinity): Bytes[] {
    return [...(this.slots.get(slot) ?? [])].reverse().slice(0, limit);
  }
}
