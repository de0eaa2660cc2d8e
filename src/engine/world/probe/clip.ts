import { bytesFromText } from '../../base/bytes';

const LONGEST_STRING = 256;
const TAIL_LENGTH = 32;
const ELLIPSIS = bytesFromText('…');

/** A deep copy of plain data with the middle of long strings left out, so a huge key cannot bloat a frame. */
export function clipped<Data>(data: Data): Data {
  if (typeof data === 'string') {
    if (data.length <= LONGEST_STRING) return data;
    const head = data.slice(0, startOfCharacter(data, LONGEST_STRING - TAIL_LENGTH));
    return (head + ELLIPSIS + data.slice(startOfCharacter(data, data.length - TAIL_LENGTH))) as Data;
  }
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(clipped) as Data;
  const copy = { ...data };
  for (const name in copy) copy[name] = clipped(copy[name]);
  return copy;
}

/** Steps back over UTF-8 continuation bytes, so that a cut leaves readable text readable. */
function startOfCharacter(bytes: string, index: number): number {
  let start = index;
  while (start > index - 3 && (bytes.charCodeAt(start) & 0xc0) === 0x80) start--;
  return start;
}
