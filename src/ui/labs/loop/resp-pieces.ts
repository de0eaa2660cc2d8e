import type { Bytes } from '../../../engine/base/bytes';

/** A line of RESP, or the payload that follows a length. */
export interface Piece {
  bytes: Bytes;
  /** The first byte of a line, or `payload`. */
  type: string;
  /** What follows the first byte, without the line's end. */
  rest: Bytes;
}

const COUNTS_BYTES = /^[$=!](\d+)\r\n$/;

/** Cuts bytes where a reader of RESP would: at each CR LF, but never inside a payload whose length was given. */
export function piecesOf(bytes: Bytes): Piece[] {
  const pieces: Piece[] = [];
  let payloadLength: number | null = null;
  for (let start = 0; start < bytes.length;) {
    const lineEnd = bytes.indexOf('\n', start) + 1 || bytes.length;
    const end: number = payloadLength === null ? lineEnd : start + payloadLength + 2;
    const text = bytes.slice(start, end);
    const isPayload: boolean = payloadLength !== null;
    pieces.push({
      bytes: text,
      type: isPayload ? 'payload' : text[0],
      rest: text.slice(1).replace(/\r?\n$/, ''),
    });
    const length: string | undefined = isPayload ? undefined : COUNTS_BYTES.exec(text)?.[1];
    payloadLength = length === undefined ? null : Number(length);
    start = end;
  }
  return pieces;
}
