import type { Bytes } from '../../base/bytes';
import { Listpack, type ListpackValue } from '../../structures/listpack';
import type { RdbReader } from './reader';

// The two forerunners of the listpack. Files of older servers hold them, and they are converted on the way in.

const END = 0xff;
/** In both formats: this length does not fit one byte, so four follow. */
const LONG_LENGTH = 0xfe;
const ZIPLIST_COUNT_UNKNOWN = 0xffff;

/** A ziplist entry's tag, and the bytes of the integer that follows it. */
const INTEGER_WIDTHS = new Map([
  [0xfe, 1],
  [0xc0, 2],
  [0xf0, 3],
  [0xd0, 4],
  [0xe0, 8],
]);
/** The tags from this one on are themselves the integers 0 to 12. */
const IMMEDIATE_ZERO = 0xf1;

/**
 * Used up to Redis 6.2:
 *
 *     | total bytes (4) | offset of the last entry (4) | count (2) | entry | entry | ... | 0xff |
 *
 * where an entry is the size of the entry before it, a tag, and the data.
 */
export function readZiplist(outer: RdbReader): Listpack {
  const reader = outer.nested();
  const size = reader.remaining;
  const statedSize = reader.uint32(true);
  const statedLastAt = reader.uint32(true);
  const statedCount = Number(reader.integer(2)) & 0xffff;

  const listpack = new Listpack();
  let lastAt = reader.offset;
  for (let first = reader.byte(); first !== END; first = reader.byte()) {
    const at = reader.offset - 1;
    if (lengthStartingWith(first, reader) !== at - lastAt) reader.damaged('A ziplist entry is damaged');
    listpack.append(readZiplistValue(reader));
    lastAt = at;
  }
  const countAgrees = statedCount === listpack.length || statedCount === ZIPLIST_COUNT_UNKNOWN;
  if (reader.remaining > 0 || statedSize !== size || statedLastAt !== lastAt || !countAgrees) {
    reader.damaged("A ziplist's header does not match its entries");
  }
  return listpack;
}

function readZiplistValue(reader: RdbReader): ListpackValue {
  const tag = reader.byte();
  if (tag < 0x40) return reader.rawText(tag);
  if (tag < 0x80) return reader.rawText(((tag - 0x40) << 8) | reader.byte());
  if (tag < 0xc0) return reader.rawText(reader.uint32(false));
  const width = INTEGER_WIDTHS.get(tag);
  if (width !== undefined) return reader.integer(width);
  return tag >= IMMEDIATE_ZERO && tag < END
    ? tag - IMMEDIATE_ZERO
    : reader.damaged('A ziplist tag is unknown');
}

/**
 * Used for small hashes up to Redis 2.4:
 *
 *     | count (1) | length | field | length | spare (1) | value | spare bytes | ... | 0xff |
 */
export function readZipmap(outer: RdbReader): Bytes[] {
  const reader = outer.nested();
  const statedCount = reader.byte();
  const items: Bytes[] = [];
  for (let first = reader.byte(); first !== END; first = reader.byte()) {
    items.push(reader.rawText(lengthStartingWith(first, reader)));
    const length = lengthStartingWith(reader.byte(), reader);
    const spare = reader.byte();
    items.push(reader.rawText(length));
    reader.raw(spare);
  }
  const countAgrees = statedCount === items.length / 2 || statedCount === LONG_LENGTH;
  if (reader.remaining > 0 || items.length === 0 || !countAgrees) reader.damaged('A zipmap is damaged');
  return items;
}

function lengthStartingWith(first: number, reader: RdbReader): number {
  return first < LONG_LENGTH ? first : reader.uint32(true);
}
