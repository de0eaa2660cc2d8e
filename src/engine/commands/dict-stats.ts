import type { Bytes } from '../base/bytes';
import { formatFixed } from '../base/floats';
import type { Dict } from '../structures/dict';
import type { DictTable } from '../structures/dict-table';

const LONGEST_LISTED_CHAIN = 48;

/** The text of DEBUG HTSTATS for one dict. */
export function describeDict(dict: Dict<unknown>): Bytes {
  return dict.tables.map(describeTable).join('');
}

function describeTable(table: DictTable<unknown>, index: number): Bytes {
  const heading = `Hash table ${index} stats (${index === 0 ? 'main hash table' : 'rehashing target'}):\n`;
  if (table.used === 0) return `${heading}No stats available for empty dictionaries\n`;

  const bucketsByLength: number[] = [0];
  for (const head of table.buckets) {
    let length = 0;
    for (let entry = head; entry !== null; entry = entry.next) length++;
    bucketsByLength[length] = (bucketsByLength[length] ?? 0) + 1;
  }

  // Redis does these sums in single precision.
  const occupied = table.size - bucketsByLength[0];
  const meanLength = formatFixed(Math.fround(table.used / occupied), 2);
  const distribution = bucketsByLength.slice(0, LONGEST_LISTED_CHAIN + 1).flatMap((count, length) => {
    const percent = formatFixed(Math.fround(Math.fround(count / table.size) * 100), 2);
    return count === 0 ? [] : [`   ${length}: ${count} (${percent}%)`];
  });
  const lines = [
    ` table size: ${table.size}`,
    ` number of elements: ${table.used}`,
    ` different slots: ${occupied}`,
    ` max chain length: ${bucketsByLength.length - 1}`,
    ` avg chain length (counted): ${meanLength}`,
    ` avg chain length (computed): ${meanLength}`,
    ' Chain length distribution:',
    ...distribution,
  ];
  return `${heading}${lines.join('\n')}\n`;
}
