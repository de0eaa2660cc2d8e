import { type Bytes, bytesFromArray } from '../../base/bytes';

const BYTES_SHOWN = 48;
const VALUE_CHARACTERS_SHOWN = 200;
/** The rest of a large collection or command becomes one piece. */
const MOST_PIECES = 48;

/** What some bytes of a file stand for. */
export type Role =
  | 'magic'
  | 'version'
  | 'opcode'
  | 'type'
  | 'checksum'
  | 'fact-name'
  | 'fact-value'
  | 'library'
  | 'database'
  | 'key-count'
  | 'deadline-count'
  | 'deadline'
  | 'idle-time'
  | 'frequency'
  | 'key'
  | 'value'
  | 'count'
  | 'member'
  | 'field'
  | 'score'
  | 'node-count'
  | 'node-kind'
  | 'listpack'
  | 'intset'
  | 'old-packed'
  | 'stream-id'
  | 'stream-counters'
  | 'stream-groups'
  | 'argument-count'
  | 'command'
  | 'argument'
  | 'annotation'
  | 'part-name'
  | 'part-sequence'
  | 'part-type'
  | 'rest'
  | 'broken';

/** How they spell it. The three prefixes come before a string, and say in which form it follows. */
export type Form = 'binary' | 'text' | 'integer' | 'lzf' | 'length-prefix' | 'integer-prefix' | 'lzf-prefix';

export interface Piece {
  role: Role;
  form: Form;
  start: number;
  length: number;
  /** The first of them. */
  bytes: Bytes;
  /** What they decode to, cut short. */
  value: Bytes;
}

/** A key with its value, a command, or a line. Its pieces cover every one of its bytes. */
export interface FileRecord {
  start: number;
  end: number;
  pieces: Piece[];
}

/** Hears of each piece of a record, as its end is reached. `value` is worked out only if it is wanted. */
export type Listener = (role: Role, form: Form, end: number, value?: () => Bytes | number | bigint) => void;

/** Reads the record that begins at `start`. Returns its end, or null if it is cut off or damaged. */
export type Dissect = (bytes: Uint8Array, start: number, hear: Listener) => number | null;

/** Ends the reading of a record that has enough pieces already. */
class Enough extends Error {}

/** With no `dissect`, the bytes are no whole record. */
export function recordOf(bytes: Uint8Array, start: number, end: number, dissect: Dissect | null): FileRecord {
  const pieces: Piece[] = [];
  let at = start;
  const add: Listener = (role, form, pieceEnd, value) => {
    if (pieceEnd === at) return;
    const shown = bytesFromArray(bytes, at, Math.min(pieceEnd, at + BYTES_SHOWN));
    const decoded = String(value?.() ?? '').slice(0, VALUE_CHARACTERS_SHOWN);
    pieces.push({ role, form, start: at, length: pieceEnd - at, bytes: shown, value: decoded });
    at = pieceEnd;
  };
  try {
    dissect?.(bytes, start, (...piece) => {
      if (pieces.length >= MOST_PIECES) throw new Enough();
      add(...piece);
    });
  } catch (error) {
    if (!(error instanceof Enough)) throw error;
  }
  add(dissect === null ? 'broken' : 'rest', 'binary', end);
  return { start, end, pieces };
}

/** Enough of these bytes for a piece's value. */
export function excerpt(bytes: Uint8Array, start = 0, end = bytes.length): Bytes {
  return bytesFromArray(bytes, start, Math.min(end, start + VALUE_CHARACTERS_SHOWN));
}
