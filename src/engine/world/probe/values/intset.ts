import { allocationSize } from '../../../base/memory';
import { Intset } from '../../../structures/intset';
import { SetValue } from '../../../values/set';
import { type EncodingLimits, OBJECT_BYTES } from '../../../values/value';
import type { LensMaker, Moment } from './encoding';
import { comparePacked, type Packed, windowOf } from './packed';

const HEADER_BYTES = 8;
const SETTING = 'set-max-intset-entries';

type Snapshot = Packed & { width: number };

function snapshot(intset: Intset, limits: EncodingLimits): Snapshot {
  const { width, length, byteLength } = intset;
  const array = intset.toBytes();
  const slots = Array.from({ length }, (_, index) => ({
    name: String(intset.at(index)),
    content: '',
    offset: HEADER_BYTES + index * width,
    size: width,
  }));
  const sizes = { bytes: OBJECT_BYTES + allocationSize(byteLength), byteLength, width };
  return {
    slots,
    ...sizes,
    picture: (position, fates) => ({
      kind: 'intset',
      type: 'set',
      encoding: 'intset',
      length,
      ...sizes,
      header: [...array.subarray(0, HEADER_BYTES)],
      setting: SETTING,
      limit: limits[SETTING],
      ...windowOf(slots, position, fates, ({ offset }) => ({
        data: [...array.subarray(offset, offset + width)],
      })),
    }),
  };
}

/** A member that needs the new width lies beyond all the old ones, so it is now the first or the last. */
function widening(before: Snapshot, after: Snapshot): Moment[] {
  if (after.width === before.width) return [];
  const [first, last] = [after.slots[0].name, after.slots.at(-1)!.name];
  const isFirst = -BigInt(first) > BigInt(last);
  const picture = before.picture(isFirst ? 1 : before.slots.length);
  return [{ event: { kind: 'widen', member: isFirst ? first : last, to: after.width }, picture }];
}

export const intsetLens: LensMaker = (value, limits) => {
  if (!(value instanceof SetValue && value.store instanceof Intset)) return null;
  const { store } = value;
  return {
    picture: (position) => snapshot(store, limits).picture(position),
    watch: () => {
      const before = snapshot(store, limits);
      return (now) => {
        if (now !== value) return null;
        const after = snapshot(store, limits);
        return [...widening(before, after), ...comparePacked(before, after)];
      };
    },
  };
};
