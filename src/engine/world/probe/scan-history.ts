import type { Bytes } from '../../base/bytes';
import { reverseBits } from '../../base/reversed-bits';
import type { ScanStep } from '../../frames/probe';
import type { ScanCall, ScanEvent, ScanPicture } from '../../frames/scan';
import type { Dict } from '../../structures/dict';
import { Value } from '../../values/value';
import { pictureDict, windowAround } from './dict-picture';

const KEYS_SHOWN = 64;
const PLACES_SHOWN = 64;

/** What one iteration over one dict has returned so far. Redis keeps none of this; a client would. */
export class ScanHistory {
  call: ScanCall | null = null;
  /** The cursor that the latest step started from. */
  latestVisit = 0;

  private phase: ScanPicture['phase'] = 'idle';
  private cursor = 0;

  private collected: ScanPicture['collected'] = [];
  private collectedCount = 0;
  private readonly timesSeen = new Map<Bytes, number>();

  get isRunning(): boolean {
    return this.phase === 'running';
  }

  record({ cursor, next, places, keys }: ScanStep): ScanEvent {
    if (cursor === 0 || !this.isRunning) this.restart();
    const marked = keys.map((key) => {
      const times = this.timesSeen.get(key) ?? 0;
      this.timesSeen.set(key, times + 1);
      return { key, duplicate: times > 0 };
    });

    this.phase = next === 0 ? 'finished' : 'running';
    this.latestVisit = cursor;
    this.cursor = next;
    this.collectedCount += keys.length;
    this.collected.push(...marked.slice(-KEYS_SHOWN));
    // Trimming in batches keeps a scan of a million keys from shifting the list a million times.
    if (this.collected.length > 2 * KEYS_SHOWN) this.collected = this.collected.slice(-KEYS_SHOWN);
    return {
      kind: 'visit',
      cursor,
      next,
      places: places.slice(0, PLACES_SHOWN),
      keys: marked.slice(0, KEYS_SHOWN),
      placeCount: places.length,
      keyCount: keys.length,
    };
  }

  picture(dict: Dict<unknown>, position = this.isRunning ? this.cursor : this.latestVisit): ScanPicture {
    const picture = pictureDict(dict, [position], windowInVisitingOrder);
    const seen = picture.tables
      .flatMap((table) => table.buckets)
      .flatMap((bucket) => bucket.entries)
      .map(({ key }) => ({ key, times: this.timesSeen.get(key) ?? 0 }))
      .filter(({ times }) => times > 0);
    return {
      dict: picture,
      cursor: this.cursor,
      phase: this.phase,
      valueType: dict.owner instanceof Value ? dict.owner.type : null,
      call: this.call,
      seen,
      collected: this.collected.slice(-KEYS_SHOWN),
      collectedCount: this.collectedCount,
      duplicateCount: this.collectedCount - this.timesSeen.size,
    };
  }

  private restart(): void {
    this.call = null;
    this.collected = [];
    this.collectedCount = 0;
    this.timesSeen.clear();
  }
}

function windowInVisitingOrder(index: number, size: number): number[] {
  return windowAround(reverseBits(index, size)).map((turn) => reverseBits(turn, size));
}
