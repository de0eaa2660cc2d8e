import type { Bytes } from '../base/bytes';
import type { ClientNote } from './clients';
import type { Place } from './dict';
import type { EventOf, ViewName } from './frame';
import type { ReadingNote } from './readings';

export interface ScanStep {
  cursor: number;
  next: number;
  places: Place[];
  keys: Bytes[];
}

/**
 * Watches a node without changing it. `source` is the structure that speaks; the probe takes its picture
 * there and then. A node without a probe pays one null check at each of these places.
 */
export interface Probe {
  report<View extends ViewName>(view: View, source: object, event: EventOf<View>): void;
  /** One step of a cursor through `dict`. Only the probe remembers an iteration, as Redis keeps no state. */
  scanned(dict: object, step: ScanStep): void;
  /** A key was created or looked up. `touched` is false for a lookup that does not count as a use. */
  opened(db: number, key: Bytes, value: object, touched: boolean): void;
  /** A command read the key's value as a bitmap, a HyperLogLog or places. */
  interpreted(db: number, key: Bytes, note: ReadingNote): void;
  /** Such a note will follow, and tells the story better than the skiplist's own steps would. */
  interpreting(): void;
  /** Something happened to a client's transaction, its wait or its subscriptions. */
  noticed(client: object, note: ClientNote): void;
  removed(db: number, key: Bytes): void;
  flushed(db: number): void;
  swapped(first: number, second: number): void;
}
