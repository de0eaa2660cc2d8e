import type { Bytes } from '../../src/engine/base/bytes';

/**
 * A reply as it was spelled on the wire; `type` is its first byte. No two spellings read as the same value,
 * so replies that are equal here were equal byte for byte.
 */
export type WireReply =
  | { readonly type: string; readonly text: Bytes | null }
  | { readonly type: string; readonly items: readonly WireReply[] };

export interface ReadReply {
  readonly reply: WireReply;
  readonly end: number;
}

const LINE_TYPES = '+-:,#_(';
const BULK_TYPES = '$=!';
const LIST_TYPES = '*~>';
const PAIR_TYPES = '%|';

/** Reads the RESP2 or RESP3 reply at `start`. Null if it has not all arrived; throws if it is malformed. */
export function readReply(buffer: Bytes, start: number): ReadReply | null {
  const lineEnd = buffer.indexOf('\r\n', start);
  if (lineEnd < 0) return null;
  const type = buffer[start];
  const line = buffer.slice(start + 1, lineEnd);
  let end = lineEnd + 2;
  if (LINE_TYPES.includes(type)) return { reply: { type, text: line }, end };
  if (line === '-1' && '$*'.includes(type)) return { reply: { type, text: null }, end };
  if (!/^(0|[1-9]\d*)$/.test(line)) throw malformed(buffer, start);
  const count = Number(line);

  if (BULK_TYPES.includes(type)) {
    if (buffer.length < end + count + 2) return null;
    if (!buffer.startsWith('\r\n', end + count)) throw malformed(buffer, start);
    return { reply: { type, text: buffer.slice(end, end + count) }, end: end + count + 2 };
  }

  if (!(LIST_TYPES + PAIR_TYPES).includes(type)) throw malformed(buffer, start);
  const items: WireReply[] = [];
  while (items.length < (holdsPairs(type) ? 2 * count : count)) {
    const item = readReply(buffer, end);
    if (item === null) return null;
    items.push(item.reply);
    end = item.end;
  }
  return { reply: { type, items }, end };
}

export function holdsPairs(type: string): boolean {
  return PAIR_TYPES.includes(type);
}

function malformed(buffer: Bytes, start: number): Error {
  return new Error(`Not a valid reply: ${JSON.stringify(buffer.slice(start, start + 100))}`);
}

export function textOf(reply: WireReply): Bytes | null {
  if ('text' in reply) return reply.text;
  throw new Error(`Expected a single value: ${JSON.stringify(reply)}`);
}

export function elementsOf(reply: WireReply): readonly WireReply[] {
  if ('items' in reply) return reply.items;
  throw new Error(`Expected a list: ${JSON.stringify(reply)}`);
}
