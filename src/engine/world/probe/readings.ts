import type { Reading, ReadingNote, ReadingPicture } from '../../frames/readings';
import type { Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import type * as ReadingPictures from './reading-pictures';
import type { Moment } from './values/encoding';

/** They arrive with the commands that give a value a reading, so they are there before any is asked for. */
let pictures: typeof ReadingPictures;

export function provideReadingPictures(provided: typeof ReadingPictures): void {
  pictures = provided;
}

export function momentsOf(value: Value, note: ReadingNote, isFirst: boolean): Moment[] {
  return pictures.momentsOf(value, note, isFirst);
}

/** How the last command to use each value read it, if not as a plain string or sorted set. */
export class Readings {
  private readonly latest = new WeakMap<Value, Reading>();

  remember(value: Value, { kind }: ReadingNote): void {
    this.latest.set(value, value instanceof ZsetValue ? 'geo' : kind === 'bits' ? 'bitmap' : 'hyperloglog');
  }

  forget(value: Value): void {
    this.latest.delete(value);
  }

  picture(value: Value, position?: number): ReadingPicture | null {
    const reading = this.latest.get(value);
    return reading === undefined ? null : pictures.pictureAs(reading, value, position);
  }
}
