import type { Bytes } from '../../../base/bytes';
import type { Fate, Names } from '../../../frames/encodings';
import type { EncodingPicture } from '../../../frames/value';
import type { Moment } from './encoding';

const WINDOW_RADIUS = 32;
const NAMES_TOLD = 4;

/** Where one element lies in a run of bytes. */
export interface Slot {
  name: Bytes;
  /** Whatever else it holds, to tell whether that changed. */
  content: Bytes;
  offset: number;
  size: number;
}

export type Fates = ReadonlyMap<Bytes, Fate>;

/** A listpack or an intset at one moment. */
export interface Packed {
  slots: Slot[];
  bytes: number;
  byteLength: number;
  picture(position: number, fates?: Fates): EncodingPicture;
}

/** The elements around `position`, each with what all packed pictures say of one. */
export function windowOf<Extra>(
  slots: Slot[],
  wanted: number,
  fates: Fates | undefined,
  describe: (slot: Slot) => Extra,
): { position: number; elements: (Extra & { name: Bytes; position: number; fate?: Fate })[] } {
  const position = Math.max(1, Math.min(wanted, slots.length));
  const start = Math.max(0, Math.min(position - 1 - WINDOW_RADIUS, slots.length - 2 * WINDOW_RADIUS));
  const elements = slots.slice(start, start + 2 * WINDOW_RADIUS).map((slot, index) => ({
    ...describe(slot),
    name: slot.name,
    position: start + index + 1,
    fate: fates?.get(slot.name),
  }));
  return { position, elements };
}

/** What became of each element. Where some were removed, the first frame shows them still in place. */
export function comparePacked(before: Packed, after: Packed): Moment[] {
  const earlier = new Map(before.slots.map((slot) => [slot.name, slot]));
  const fates = new Map<Bytes, Fate>();
  let shiftedBytes = 0;
  for (const slot of after.slots) {
    const old = earlier.get(slot.name);
    earlier.delete(slot.name);
    if (old === undefined) fates.set(slot.name, 'added');
    else if (old.content !== slot.content) fates.set(slot.name, 'updated');
    else if (old.offset !== slot.offset || old.size !== slot.size) {
      fates.set(slot.name, 'shifted');
      shiftedBytes += slot.size;
    }
  }
  if (fates.size + earlier.size === 0) return [];

  const doomed: Fates = new Map([...earlier.keys()].map((name) => [name, 'removed']));
  const [added, updated, removed] = [
    namesOf(fates, 'added'),
    namesOf(fates, 'updated'),
    namesOf(doomed, 'removed'),
  ];
  const positionIn = ({ slots }: Packed, name?: Bytes): number =>
    slots.findIndex((slot) => slot.name === name) + 1;
  const removedAt = positionIn(before, removed.names[0]);
  const { bytes, byteLength } = before;
  const edit: Moment = {
    event: { kind: 'edit', added, updated, removed, shiftedBytes, before: { bytes, byteLength } },
    picture: after.picture(positionIn(after, added.names[0] ?? updated.names[0]) || removedAt, fates),
  };
  if (removed.count === 0) return [edit];
  return [{ event: { kind: 'remove', removed }, picture: before.picture(removedAt, doomed) }, edit];
}

function namesOf(fates: Fates, wanted: Fate): Names {
  const names = [...fates].filter(([, fate]) => fate === wanted).map(([name]) => name);
  return { names: names.slice(0, NAMES_TOLD), count: names.length };
}
