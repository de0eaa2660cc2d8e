import type { Bytes } from '../../base/bytes';
import type { ScanStep } from '../../frames/probe';
import type { ScanEvent, ScanPicture } from '../../frames/scan';
import type { Dict } from '../../structures/dict';
import { pictureDict } from './dict-picture';

const TRAIL_LENGTH = 64;
const KEYS_SHOWN = 64;

/** What one iteration over one dict has returned so far. Redis keeps none of this; a client would. */
export class ScanHistory {
  private phase: ScanPicture['phase'] = 'idle';
  private cursor = 0;
  private trail: number[] = [];
  private collected: ScanPicture['collected'] = [];
  private collectedCount = 0;
  private readonly seen = new Set<Bytes>();

  get isRunning(): boolean {
    return this.phase === 'running';
  }

  record({ cursor, next, places, keys }: ScanStep): ScanEvent {
    if (cursor === 0 || !this.isRunning) this.restart();
    const marked = keys.map((key) => ({ key, duplicate: this.seen.has(key) }));
    for (const key of keys) this.seen.add(key);

    this.phase = next === 0 ? 'finished' : 'running';
    this.cursor = next;
    this.collectedCount += keys.length;
    keepLatest(this.trail, [cursor], TRAIL_LENGTH);
    keepLatest(this.collected, marked, KEYS_SHOWN);
    return { kind: 'visit', cursor, next, places, keys: marked };
  }

  picture(dict: Dict<unknown>, position = this.trail.at(-1) ?? 0): ScanPicture {
    return {
      dict: pictureDict(dict, [position, this.cursor]),
      cursor: this.cursor,
      phase: this.phase,
      trail: this.trail.slice(-TRAIL_LENGTH),
      collected: this.collected.slice(-KEYS_SHOWN),
      collectedCount: this.collectedCount,
      duplicateCount: this.collectedCount - this.seen.size,
    };
  }

  private restart(): void {
    this.trail = [];
    this.collected = [];
    this.collectedCount = 0;
    this.seen.clear();
  }
}

/** Trims in batches, so that a scan of a million keys does not shift the list a million times. */
function keepLatest<Item>(list: Item[], added: readonly Item[], limit: number): void {
  list.push(...added);
  if (list.length > 2 * limit) list.splice(0, list.length - limit);
}
