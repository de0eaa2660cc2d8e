import type { Row } from '../services/database';

export const LOCAL_TTL_MS = 5000;

/** A cache in the application's own memory. When it is full, the least recently used row goes. */
export class LocalCache {
  /** The least recently used first. */
  private readonly entries = new Map<number, { row: Row; untilMs: number }>();
  /** A Map's iterator stays valid through changes, and so need not pass the deleted entries again. */
  private readonly oldest = this.entries.keys();

  constructor(readonly capacity: number) {}

  get size(): number {
    return this.entries.size;
  }

  get(id: number, nowMs: number): Row | null {
    const entry = this.entries.get(id);
    if (entry === undefined) return null;
    this.entries.delete(id);
    if (entry.untilMs <= nowMs) return null;
    this.entries.set(id, entry);
    return entry.row;
  }

  put(row: Row, untilMs: number): void {
    this.entries.delete(row.id);
    this.entries.set(row.id, { row, untilMs });
    if (this.entries.size > this.capacity) this.entries.delete(this.oldest.next().value!);
  }

  delete(id: number): void {
    this.entries.delete(id);
  }
}
