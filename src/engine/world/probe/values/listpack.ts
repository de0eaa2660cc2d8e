import { allocationSize } from '../../../base/memory';
import type { ListpackEntryPicture } from '../../../frames/encodings';
import { Listpack, NONE } from '../../../structures/listpack';
import { bodySizeAt, entrySizeAt, readEntry } from '../../../structures/listpack-entry';
import { HashValue } from '../../../values/hash';
import { type EncodingLimits, OBJECT_BYTES, type Value } from '../../../values/value';
import { ZsetValue } from '../../../values/zset';
import { ListpackZset } from '../../../values/zset-listpack';
import type { LensMaker } from './encoding';
import { comparePacked, type Packed, type Slot, windowOf } from './packed';

export const HEADER_BYTES = 6;
const DATA_BYTES_SHOWN = 9;

export function listpackOf(value: Value): Listpack | null {
  if (value instanceof HashValue && value.store instanceof Listpack) return value.store;
  return value instanceof ZsetValue && value.store instanceof ListpackZset ? value.store.listpack : null;
}

export function pictureEntry(array: Uint8Array, offset: number): ListpackEntryPicture {
  const stored = readEntry(array, offset);
  const isInteger = typeof stored !== 'string';
  const bodyEnd = offset + bodySizeAt(array, offset);
  const dataStart = isInteger ? offset + 1 : bodyEnd - stored.length;
  return {
    text: String(stored),
    isInteger,
    offset,
    tag: [...array.subarray(offset, dataStart)],
    data: [...array.subarray(dataStart, Math.min(bodyEnd, dataStart + DATA_BYTES_SHOWN))],
    dataLength: bodyEnd - dataStart,
    backlen: [...array.subarray(bodyEnd, offset + entrySizeAt(array, offset))],
  };
}

/** An element is two entries: a field and its value, or a member and its score. */
function snapshot(listpack: Listpack, type: string, limits: EncodingLimits): Packed {
  const array = listpack.toBytes();
  const slots: Slot[] = [];
  for (let at = listpack.first(); at !== NONE;) {
    const second = listpack.next(at);
    const size = second + entrySizeAt(array, second) - at;
    slots.push({ name: listpack.get(at), content: listpack.get(second), offset: at, size });
    at = listpack.next(second);
  }
  const setting = type === 'hash' ? 'hash-max-listpack-entries' : 'zset-max-listpack-entries';
  const sizes = { bytes: OBJECT_BYTES + allocationSize(array.length), byteLength: array.length };
  return {
    slots,
    ...sizes,
    picture: (position, fates) => ({
      kind: 'listpack',
      type,
      encoding: 'listpack',
      length: slots.length,
      ...sizes,
      header: [...array.subarray(0, HEADER_BYTES)],
      setting,
      limit: limits[setting],
      ...windowOf(slots, position, fates, ({ offset }) => ({
        entries: [offset, offset + entrySizeAt(array, offset)].map((at) => pictureEntry(array, at)),
      })),
    }),
  };
}

export const listpackLens: LensMaker = (value, limits) => {
  const listpack = listpackOf(value);
  if (listpack === null) return null;
  const take = (): Packed => snapshot(listpack, value.type, limits);
  return {
    picture: (position) => take().picture(position),
    watch: () => {
      const before = take();
      return (now) => (now === value ? comparePacked(before, take()) : null);
    },
  };
};
