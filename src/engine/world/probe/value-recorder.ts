import type { Bytes } from '../../base/bytes';
import type { QuicklistEvent } from '../../frames/quicklist';
import type { ReadingNote } from '../../frames/readings';
import type { ValueEvent, ValuePicture } from '../../frames/value';
import type { Keyspace } from '../../keyspace/keyspace';
import { Skiplist } from '../../structures/skiplist';
import { isList } from '../../values/is-list';
import type { StreamValue } from '../../values/stream';
import { NOT_CHARGED, type Value } from '../../values/value';
import { momentsOf, type Readings } from './readings';
import type { Reel } from './reel';
import { encodingLensOn, lensOn } from './value-picture';
import type { Lens, Moment } from './values/encoding';
import { QuicklistRecorder } from './values/quicklist';
import { SkiplistRecorder } from './values/skiplist';
import { streamPictureFor } from './values/stream';
import { ziplistLens } from './values/ziplist';

const KEYS_WATCHED = 3;
/** In frames. A note can become several, and a dozen elements make the point as well as sixty. */
const NOTE_COST = 5;

interface Watched {
  db: number;
  key: Bytes;
  value: Value;
  lens: Lens;
  /** Null if the key holds another value altogether. */
  changes: (now: Value) => Moment[] | null;
}

/**
 * Records the Value view's frames for one step. Skiplists, quicklists, streams and conversions report
 * themselves. Any other change is found by comparing a value as the command opened it with the value that the
 * command left.
 */
export class ValueRecorder {
  /** Whether a command of this step reads its values as bitmaps, HyperLogLogs or places. */
  isInterpreting = false;
  private readonly usedValues: Value[] = [];
  private readonly skiplists: SkiplistRecorder;
  private readonly quicklists: QuicklistRecorder;
  private readonly watched: Watched[] = [];
  private readonly selfReported = new Set<unknown>();

  constructor(
    private readonly reel: Reel,
    private readonly keyspace: Keyspace,
    private readonly readings: Readings,
  ) {
    this.skiplists = new SkiplistRecorder(reel);
    this.quicklists = new QuicklistRecorder(reel);
  }

  opened(db: number, key: Bytes, value: Value, isNew: boolean): void {
    const { watched } = this;
    const known = watched.find((one) => one.db === db && one.key === key);
    // RENAME and its like delete a key and add it again, and its two values have nothing to do with each other.
    if (known && isNew) known.changes = () => null;
    if (known || watched.length === KEYS_WATCHED) return;
    const lens = encodingLensOn(value, this.keyspace.settings);
    const watcher = ziplistLens(value) ?? lens;
    const changes = isNew ? () => null : (watcher.watch?.() ?? ((now: Value) => (now === value ? [] : null)));
    watched.push({ db, key, value, lens, changes });
  }

  used(value: Value): void {
    if (this.usedValues.length < KEYS_WATCHED) this.usedValues.push(value);
  }

  interpreted(db: number, key: Bytes, note: ReadingNote): void {
    const value = this.keyspace.databases[db].keys.peek(key)?.value;
    if (value === undefined) return;
    this.isInterpreting = true;
    this.readings.remember(value, note);
    if (!this.reel.admits('value', note.kind === 'geo-add' ? 'halve' : note.kind, NOTE_COST)) return;
    for (const { event, picture } of momentsOf(value, note, !this.selfReported.has(value))) {
      this.selfReported.add(value);
      this.reel.add('value', { kind: 'value', db, key }, event, picture);
    }
  }

  report(source: object, event: ValueEvent): void {
    if (event.kind === 'quicklist') return this.reportList(source, event);
    // A result that is still being built has no key, and nobody sees its first encoding.
    if (event.kind === 'convert' && (source as Value).charged === NOT_CHARGED) return;
    if (this.isInterpreting && source instanceof Skiplist) return;
    if (this.watched.length > 0) this.selfReported.add(source instanceof Skiplist ? source.owner : source);
    if (source instanceof Skiplist) return this.skiplists.record(source, event);
    if (!this.reel.admits('value', event.kind)) return;
    if (event.kind === 'stream') {
      const stream = source as StreamValue;
      return this.reel.add('value', stream, event, streamPictureFor(stream, event));
    }

    const value = source as Value;
    const former = this.watched.find((one) => one.value === value)?.lens;
    const after = this.unseen(() => encodingLensOn(value, this.keyspace.settings).picture(1));
    const before = former?.picture(1);
    // Only the first few values of a step are watched, so the others have no picture from before.
    this.reel.add('value', value, event, before ? { kind: 'conversion', before, after } : after);
  }

  finish(): void {
    this.unseen(() => this.quicklists.finish());
    if (!this.isInterpreting) for (const value of this.usedValues) this.readings.forget(value);
    for (const { db, key, changes } of this.watched) {
      const now = this.keyspace.databases[db].keys.peek(key)?.value;
      if (now === undefined || this.selfReported.has(now)) continue;
      const moments = changes(now);
      const kind = moments === null ? 'create' : 'look';
      const told: Moment[] = moments?.length
        ? moments
        : [
            {
              event: { kind },
              picture: this.unseen(() => this.readings.picture(now) ?? this.lensOn(now).picture(1)),
            },
          ];
      for (const { event, picture } of told) {
        if (this.reel.admits('value', event.kind))
          this.reel.add('value', { kind: 'value', db, key }, event, picture);
      }
    }
  }

  private reportList(store: object, event: QuicklistEvent): void {
    for (const { value } of this.watched) {
      if (!isList(value) || value.store !== store) continue;
      if (ziplistLens(value) !== null) return;
      this.selfReported.add(value);
      return this.unseen(() => this.quicklists.record(value, event));
    }
  }

  private lensOn(value: Value): Lens<ValuePicture> {
    return lensOn(value, this.keyspace.settings);
  }

  /** Walking a dict counts as work, and looking must not move the clock. */
  private unseen<Result>(look: () => Result): Result {
    const { work } = this.keyspace.runtime;
    const { nanos } = work;
    const result = look();
    work.nanos = nanos;
    return result;
  }
}
