import { SLOT_COUNT } from '../base/key-slot';

/** Both ends are included. */
export type SlotRange = readonly [first: number, last: number];

/** `slots` must be ascending. */
export function rangesOf(slots: readonly number[]): SlotRange[] {
  const ranges: [number, number][] = [];
  for (const slot of slots) {
    const latest = ranges.at(-1);
    if (latest?.[1] === slot - 1) latest[1] = slot;
    else ranges.push([slot, slot]);
  }
  return ranges;
}

export function slotsIn(ranges: readonly SlotRange[]): number[] {
  const slots: number[] = [];
  for (const [first, last] of ranges) {
    for (let slot = first; slot <= last; slot++) slots.push(slot);
  }
  return slots;
}

/** As CLUSTER NODES has them: `0-5460 7000`. */
export function spellRanges(ranges: readonly SlotRange[]): string {
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(' ');
}

/** Null unless the ranges are valid, ascending and apart. */
export function parseRanges(text: string): SlotRange[] | null {
  const ranges: SlotRange[] = [];
  for (const word of text === '' ? [] : text.split(' ')) {
    const [, firstText, lastText = firstText] = /^(\d+)(?:-(\d+))?$/.exec(word) ?? [];
    const [first, last] = [Number(firstText), Number(lastText)];
    const previousLast = ranges.at(-1)?.[1] ?? -1;
    if (!(previousLast < first && first <= last && last < SLOT_COUNT)) return null;
    ranges.push([first, last]);
  }
  return ranges;
}
