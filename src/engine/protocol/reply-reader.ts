import type { Bytes } from '../base/bytes';
import { encodeReply } from './encode-reply';
import {
  double,
  errorReply,
  mapReply,
  NULL_ARRAY,
  OK,
  pushReply,
  type Reply,
  setReply,
  status,
  verbatim,
} from './reply';

/** The far end does not speak RESP. */
export class MalformedReply extends Error {}

/** A command as a client or a master sends it. */
export function encodeRequest(argv: readonly Bytes[]): Bytes {
  return encodeReply(argv, 2);
}

/** An array, map, set, push or attribute whose items are still arriving. */
interface OpenList {
  type: string;
  items: Reply[];
  length: number;
}

const LIST_TYPES = '*~>%|';
const BULK_TYPES = '$=!';

/** Turns a stream of RESP2 or RESP3, cut anywhere, back into replies. */
export class ReplyReader {
  private buffer: Bytes = '';
  private position = 0;
  /** Searching the buffer joins its chunks, so a long bulk string is left alone until it is whole. */
  private awaitedBytes = 0;
  private readonly openLists: OpenList[] = [];

  feed(chunk: Bytes): void {
    this.buffer = this.buffer.slice(this.position) + chunk;
    this.position = 0;
  }

  /** The next reply, or undefined if it has not all arrived. Throws `MalformedReply`. */
  next(): Reply | undefined {
    while (this.buffer.length - this.position > this.awaitedBytes) {
      const start = this.position;
      const value = this.readValue();
      if (this.position === start) break;
      const reply = value === undefined ? undefined : this.place(value);
      if (reply !== undefined) return reply;
    }
    return undefined;
  }

  /** Hands over what follows the last reply, for a stream that goes on in another format. */
  takeRest(): Bytes {
    const rest = this.buffer.slice(this.position);
    this.position = this.buffer.length;
    this.awaitedBytes = 0;
    return rest;
  }

  /** Undefined if it only opened a list, or if more must arrive first. */
  private readValue(): Reply | undefined {
    const { buffer, position } = this;
    const lineEnd = buffer.indexOf('\r\n', position);
    if (lineEnd < 0) return undefined;
    const type = buffer[position];
    const line = buffer.slice(position + 1, lineEnd);
    if (BULK_TYPES.includes(type) && line !== '-1') return this.readBulk(type, lineEnd + 2, lengthIn(line));
    this.position = lineEnd + 2;
    if (!LIST_TYPES.includes(type) || line === '-1') return lineValue(type, line);

    const count = lengthIn(line);
    const length = type === '|' ? 2 * count + 1 : type === '%' ? 2 * count : count;
    if (length === 0) return listValue(type, []);
    this.openLists.push({ type, items: [], length });
    return undefined;
  }

  private readBulk(type: string, start: number, length: number): Reply | undefined {
    const end = start + length;
    if (this.buffer.length < end + 2) {
      this.awaitedBytes = end + 1 - this.position;
      return undefined;
    }
    if (!this.buffer.startsWith('\r\n', end))
      throw new MalformedReply('A bulk string is longer than it says');
    this.awaitedBytes = 0;
    this.position = end + 2;
    const text = this.buffer.slice(start, end);
    if (type === '$') return text;
    return type === '!' ? errorReply(text) : verbatim(text.slice(4), text.slice(0, 3));
  }

  /** Puts a value into the innermost open list, and returns the whole reply if that completes it. */
  private place(value: Reply): Reply | undefined {
    for (let list = this.openLists.at(-1); list !== undefined; list = this.openLists.at(-1)) {
      if (list.items.push(value) < list.length) return undefined;
      this.openLists.pop();
      value = listValue(list.type, list.items);
    }
    return value;
  }
}

function lengthIn(line: Bytes): number {
  if (!/^\d{1,10}$/.test(line)) throw new MalformedReply('Not a valid length');
  return Number(line);
}

function lineValue(type: string, line: Bytes): Reply {
  switch (type) {
    case '+':
      return line === OK.text ? OK : status(line);
    case '-':
      return errorReply(line);
    case ':':
      if (!/^-?\d+$/.test(line)) throw new MalformedReply('Not a valid integer');
      return Number.isSafeInteger(Number(line)) ? Number(line) : BigInt(line);
    case '$':
    case '_':
      return null;
    case '*':
      return NULL_ARRAY;
    case '#':
      return { type: 'boolean', value: line === 't' };
    case ',':
      return double(Number(line.replace('inf', 'Infinity')));
    case '(':
      return { type: 'big-number', digits: line };
    default:
      throw new MalformedReply(`No reply begins with ${JSON.stringify(type)}`);
  }
}

function listValue(type: string, items: Reply[]): Reply {
  switch (type) {
    case '%':
      return mapReply(items);
    case '~':
      return setReply(items);
    case '>':
      return pushReply(items);
    case '|':
      return { type: 'attributed', attributes: items.slice(0, -1), reply: items[items.length - 1] };
    default:
      return items;
  }
}
