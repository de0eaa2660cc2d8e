import type { ValueEvent } from '../../frames/value';
import type { Keyspace } from '../../keyspace/keyspace';
import { Skiplist } from '../../structures/skiplist';
import type { Value } from '../../values/value';
import type { Reel } from './reel';
import { pictureValue } from './value-picture';
import { SkiplistRecorder } from './values/skiplist';

/** Records the Value view's frames for one step. */
export class ValueRecorder {
  private readonly skiplists: SkiplistRecorder;

  constructor(
    private readonly reel: Reel,
    private readonly keyspace: Keyspace,
  ) {
    this.skiplists = new SkiplistRecorder(reel);
  }

  report(source: object, event: ValueEvent): void {
    if (source instanceof Skiplist) return this.skiplists.record(source, event);
    if (!this.reel.admits('value', event.kind)) return;
    // Walking the value counts as work, and looking must not move the clock.
    const { work } = this.keyspace.runtime;
    const { nanos } = work;
    this.reel.add('value', source as Value, event, pictureValue(source as Value));
    work.nanos = nanos;
  }
}
