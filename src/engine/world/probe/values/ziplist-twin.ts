import type { ComparedBlock, ComparedEntry, ZiplistPicture, ZiplistStep } from '../../../frames/ziplist';
import { type Listpack, type ListpackObserver, NONE } from '../../../structures/listpack';
import { Ziplist, ZIPLIST_HEADER_BYTES } from '../../../structures/ziplist';
import type { Lens, Moment } from './encoding';
import { HEADER_BYTES, pictureEntry } from './listpack';

const WINDOW_LENGTH = 24;
const STEPS_SHOWN = 40;
/** The ziplist is built to be watched, not to be fast. Beside a longer listpack it is dropped. */
const MOST_ENTRIES = 4096;

type Fates = Map<number, ComparedEntry['fate']>;

/** What one command has done so far. `fates` are by serial. */
interface Story {
  moments: Moment[];
  fates: Fates;
  mended: number;
  grown: number;
  position: number;
}

function windowIn(length: number, position: number): number[] {
  const start = Math.max(0, Math.min(position - WINDOW_LENGTH / 2, length - WINDOW_LENGTH));
  return Array.from({ length: Math.min(length, WINDOW_LENGTH) }, (_, at) => start + at);
}

/** A ziplist that is given every edit that Redis makes to a listpack. It begins as if pushed entry by entry. */
export class ZiplistTwin implements Lens<ZiplistPicture>, ListpackObserver {
  private readonly ziplist: Ziplist;
  /** The two differ only while the ziplist is catching up. */
  private serials: number[];
  private ziplistSerials: number[];
  private nextSerial: number;
  private story: Story | null = null;

  constructor(private readonly listpack: Listpack) {
    if (listpack.length > MOST_ENTRIES) {
      throw new RangeError(`A ziplist can be shown beside at most ${MOST_ENTRIES} entries`);
    }
    this.ziplist = new Ziplist(listpack.toArray());
    this.ziplist.onStep = (step) => this.tell(step);
    this.serials = this.ziplist.entries.map((_, index) => index);
    this.ziplistSerials = this.serials;
    this.nextSerial = listpack.length;
  }

  edited(at: number, removed: number, added: number): void {
    const { listpack, ziplist } = this;
    if (listpack.length > MOST_ENTRIES) {
      listpack.observer = null;
      return;
    }
    let index = 0;
    for (let each = listpack.first(); each !== NONE && each < at; each = listpack.next(each)) index++;
    const fresh = added === 0 ? [] : [this.nextSerial++];
    for (const serial of fresh) this.story?.fates.set(serial, 'added');
    this.serials = this.serials.toSpliced(index, removed, ...fresh);

    if (added === 0) ziplist.delete(index, removed);
    else if (removed === 0) ziplist.insert(index, listpack.get(at));
    else ziplist.replace(index, listpack.get(at));
  }

  watch(): () => Moment[] | null {
    const story: Story = { moments: [], fates: new Map(), mended: 0, grown: 0, position: 1 };
    this.story = story;
    return () => {
      this.story = null;
      const { moments, fates, mended, grown, position } = story;
      if (moments.length === 0 || this.listpack.observer !== this) return [];
      const event = { kind: 'ziplist', what: 'total', mended, grown } as const;
      return [...moments, { event, picture: this.picture(position, fates) }];
    };
  }

  picture(wanted: number, fates: Fates = new Map()): ZiplistPicture {
    const position = Math.max(1, Math.min(wanted, this.listpack.length));
    return {
      kind: 'ziplist',
      position,
      ziplist: this.pictureZiplist(position, fates),
      listpack: this.pictureListpack(position, fates),
    };
  }

  private tell(step: ZiplistStep): void {
    if (step.what === 'delete') this.ziplistSerials = this.ziplistSerials.toSpliced(step.index, step.count);
    else if (step.what !== 'mend') this.ziplistSerials = this.serials;
    const { story } = this;
    if (story === null) return;
    if (step.what === 'mend') {
      story.fates.set(this.ziplistSerials[step.index], step.growth === 0 ? 'mended' : 'resized');
      story.mended++;
      if (step.growth > 0) story.grown++;
    }
    story.position = step.index + 1;
    if (story.moments.length === STEPS_SHOWN) return;
    story.moments.push({
      event: { kind: 'ziplist', ...step },
      picture: this.picture(story.position, story.fates),
    });
  }

  private pictureZiplist(position: number, fates: Fates): ComparedBlock {
    const { bytes, entries } = this.ziplist;
    const run = (start: number, count: number): number[] => [...bytes.subarray(start, start + count)];
    return {
      header: run(0, ZIPLIST_HEADER_BYTES),
      byteLength: bytes.length,
      length: entries.length,
      entries: windowIn(entries.length, position).map((index) => {
        const { text, offset, size, prevlen, prevlenBytes, tagBytes } = entries[index];
        const serial = this.ziplistSerials[index];
        const isStale = prevlen !== (index === 0 ? 0 : entries[index - 1].size);
        const [link, tag] = [run(offset, prevlenBytes), run(offset + prevlenBytes, tagBytes)];
        const fate = isStale ? 'stale' : fates.get(serial);
        return { serial, index, text, offset, size, tag, link, linkValue: prevlen, fate };
      }),
    };
  }

  private pictureListpack(position: number, fates: Fates): ComparedBlock {
    const { listpack } = this;
    const bytes = listpack.toBytes();
    return {
      header: [...bytes.subarray(0, HEADER_BYTES)],
      byteLength: bytes.length,
      length: listpack.length,
      entries: windowIn(listpack.length, position).map((index) => {
        const { text, offset, tag, dataLength, backlen } = pictureEntry(bytes, listpack.seek(index));
        const serial = this.serials[index];
        const linkValue = tag.length + dataLength;
        const fate = fates.get(serial) === 'added' ? 'added' : undefined;
        return {
          serial,
          index,
          text,
          offset,
          size: linkValue + backlen.length,
          tag,
          link: backlen,
          linkValue,
          fate,
        };
      }),
    };
  }
}
