import { POINTER_BYTES, allocationSize } from '../../../base/memory';
import type { SummaryPicture } from '../../../frames/encodings';
import { ENTRY_BYTES } from '../../../structures/dict-table';
import { dictOf } from '../../../values/dict-of';
import type { Value } from '../../../values/value';
import { type Lens, outlineOf } from './encoding';

const ELEMENTS_SHOWN = 24;

function summarise(value: Value): SummaryPicture {
  const elements: SummaryPicture['elements'] = [];
  const dict = dictOf(value);
  dict?.forEach(({ key, value: content }) => {
    return (
      elements.push(typeof content === 'string' ? { name: key, value: content } : { name: key }) <
      ELEMENTS_SHOWN
    );
  });
  const table = dict && {
    buckets: dict.bucketCount,
    bucketBytes: dict.bucketCount * POINTER_BYTES,
    entryBytes: dict.size * allocationSize(ENTRY_BYTES),
  };
  return { kind: 'summary', ...outlineOf(value), elements, table };
}

/** For a hash table, whose insides the Hash table view draws, and for any encoding without a picture of its own. */
export function summaryLens(value: Value): Lens {
  return { picture: () => summarise(value) };
}
