import type { DictEvent, DictPicture } from '../../../engine/frames/dict';
import { keyLabel } from '../kit/labels';
import type { BitRow } from './BitRows';
import { binary, bitCount } from './bits';
import type { DictLabels } from './labels';

const KEYS_EXPLAINED = 4;

/** The sum that picks a bucket, for whichever keys the event is about. */
export function explainBuckets(
  { tables }: DictPicture,
  event: DictEvent | null,
  labels: DictLabels,
): { title: string; rows: BitRow[] } {
  const widths = tables.map((table) => bitCount(table.size));
  const [fewest, most] = [Math.min(...widths), Math.max(...widths)];
  const length = Math.max(8, most);
  // While there are two tables, the bits that only one of them uses are the ones to look at.
  const plain = tables.length > 1 ? fewest : 0;
  const split = (value: number, used: number, lead: string): BitRow['bits'] => {
    const bits = binary(value, length);
    return [
      lead + bits.slice(0, length - used),
      bits.slice(length - used, length - plain),
      bits.slice(length - plain),
    ];
  };
  const masks = tables.map(({ size }, number): BitRow => ({
    name: tables.length > 1 ? labels.masks[number] : labels.mask,
    bits: split(size - 1, widths[number], '&'),
  }));

  if (event?.kind === 'move') {
    const moved = event.moved.slice(0, KEYS_EXPLAINED);
    const keys = moved.map(({ key, hash, to }) => ({
      name: keyLabel(key, 9),
      bits: split(hash, most, '…'),
      result: `→ ${to}`,
    }));
    const targets = [...new Set(moved.map(({ to }) => to))].sort((a, b) => a - b);
    return { title: labels.whyBucket(targets), rows: [...masks, ...keys] };
  }
  if (event === null || !('entry' in event)) return { title: labels.whichBucket, rows: masks };

  const { hash } = event.entry;
  const buckets = tables.map(({ size }) => hash & (size - 1));
  const place = event.kind === 'find' ? event.found : event.place;
  return {
    title: labels.whyBucket(place ? [place.bucket] : [...new Set(buckets)]),
    rows: [
      { name: labels.hash, bits: split(hash, most, '…') },
      ...masks.map((row, number) => ({ ...row, result: `→ ${buckets[number]}` })),
    ],
  };
}
