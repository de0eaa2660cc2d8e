import { type Bytes, ownedSlice } from '../base/bytes';
import { ARGUMENT_OVERHEAD_BYTES } from './held-bytes';
import { splitArguments } from './split-arguments';

/** The connection cannot go on. Redis answers `ERR ` and this message, then closes it. */
export class ProtocolError extends Error {
  constructor(problem: string) {
    super(`Protocol error: ${problem}`);
  }
}

export interface RequestLimits {
  /** `proto-max-bulk-len` */
  maxBulkBytes(): number;
  authenticated(): boolean;
}

const MAX_LINE_BYTES = 64 * 1024;
const MAX_ARGUMENTS = 2 ** 31 - 1;
const MAX_ARGUMENTS_BEFORE_AUTH = 10;
const MAX_BULK_BYTES_BEFORE_AUTH = 16 * 1024;
/** V8's longest string is just under 512 MB, and the buffer holds a bulk plus the rest of its last chunk. */
const MAX_BULK_BYTES_IN_A_STRING = 511 * 1024 * 1024;

const CARRIAGE_RETURN = 0x0d;
const DOLLAR = 0x24;
const ASTERISK = 0x2a;
const ZERO = 0x30;

const UNKNOWN = -1;
const LONGEST_REPEAT = 64;

/** It compares from the end, since keys tend to share their beginning. */
function spells(buffer: Bytes, start: number, end: number, word: Bytes): boolean {
  if (word.length !== end - start) return false;
  for (let index = word.length - 1; index >= 0; index--) {
    if (buffer.charCodeAt(start + index) !== word.charCodeAt(index)) return false;
  }
  return true;
}

/** Turns a connection's bytes, in chunks of any size, into commands. */
export class RequestParser {
  /**
   * Appending only links strings together; they are copied into one when a character is first read. So
   * while a long bulk is arriving nothing but `length` is looked at, which keeps the work linear.
   */
  private buffer: Bytes = '';
  private position = 0;
  private argv: Bytes[] = [];
  /** The latest command name and first argument. */
  private readonly recent: Bytes[] = ['', ''];
  private argumentBytes = 0;
  private missingArguments = 0;
  private bulkLength = UNKNOWN;
  /** The number on the header line that `findHeaderEnd` last found; NaN if it is malformed. */
  private headerValue = 0;

  constructor(private readonly limits: RequestLimits) {}

  /** Bytes that were fed and not yet parsed. */
  get pendingBytes(): number {
    return this.buffer.length - this.position;
  }

  /** Those, and the arguments of a request that is not yet whole. */
  get heldBytes(): number {
    return this.pendingBytes + this.argumentBytes;
  }

  /** Whether it holds the start of a request, and waits for the rest. */
  get isInsideRequest(): boolean {
    return this.pendingBytes > 0 || this.missingArguments > 0;
  }

  feed(chunk: Bytes): void {
    const unread = this.position === 0 ? this.buffer : this.buffer.slice(this.position);
    this.buffer = unread + chunk;
    this.position = 0;
  }

  /** The next command, never an empty one, or null until more is fed. Throws `ProtocolError`. */
  next(): Bytes[] | null {
    while (this.missingArguments === 0) {
      if (this.position === this.buffer.length) return this.releaseBuffer();
      if (this.buffer.charCodeAt(this.position) === ASTERISK) {
        if (!this.readArgumentCount()) return null;
      } else {
        const argv = this.readInline();
        if (argv === null || argv.length > 0) return argv;
      }
    }
    return this.readArguments();
  }

  /** An idle connection must not keep its last request alive. */
  private releaseBuffer(): null {
    this.buffer = '';
    this.position = 0;
    return null;
  }

  private readInline(): Bytes[] | null {
    const end = this.findLineEnd('\n', 'too big inline request');
    if (end === UNKNOWN) return null;
    const argv = splitArguments(this.buffer.slice(this.position, end));
    if (argv === null) throw new ProtocolError('unbalanced quotes in request');
    this.position = end + 1;
    return argv.map((argument) => ownedSlice(argument, 0, argument.length));
  }

  private readArgumentCount(): boolean {
    const end = this.findHeaderEnd('too big mbulk count string');
    if (end === UNKNOWN) return false;
    const count = this.headerValue;
    if (!(count <= MAX_ARGUMENTS)) throw new ProtocolError('invalid multibulk length');
    if (count > MAX_ARGUMENTS_BEFORE_AUTH && !this.limits.authenticated()) {
      throw new ProtocolError('unauthenticated multibulk length');
    }
    this.position = end;
    this.missingArguments = count > 0 ? count : 0;
    return true;
  }

  private readArguments(): Bytes[] | null {
    const { argv, buffer } = this;
    while (this.missingArguments > 0) {
      if (this.bulkLength === UNKNOWN && !this.readBulkLength()) return null;
      const end = this.position + this.bulkLength;
      // Redis skips the two bytes after a bulk without checking that they are CR LF.
      if (end + 2 > buffer.length) return null;
      argv.push(this.readBulk(argv.length, end));
      this.argumentBytes += this.bulkLength + ARGUMENT_OVERHEAD_BYTES;
      this.position = end + 2;
      this.bulkLength = UNKNOWN;
      this.missingArguments--;
    }
    this.argv = [];
    this.argumentBytes = 0;
    return argv;
  }

  /**
   * A pipeline tends to repeat its command and often its key. Handing out the same string again saves the copy,
   * and lets every later comparison with it end at once.
   */
  private readBulk(place: number, end: number): Bytes {
    const { buffer, position, recent } = this;
    if (place >= recent.length || end - position > LONGEST_REPEAT) return ownedSlice(buffer, position, end);
    if (!spells(buffer, position, end, recent[place])) recent[place] = ownedSlice(buffer, position, end);
    return recent[place];
  }

  private readBulkLength(): boolean {
    const end = this.findHeaderEnd('too big bulk count string');
    if (end === UNKNOWN) return false;
    if (this.buffer.charCodeAt(this.position) !== DOLLAR) {
      throw new ProtocolError(`expected '$', got '${this.buffer[this.position].replace(/[\r\n]/, ' ')}'`);
    }
    const length = this.headerValue;
    if (!(length >= 0)) throw new ProtocolError('invalid bulk length');
    // `proto-max-bulk-len` is at least 1 MB, so a short bulk is within every limit.
    if (length > MAX_BULK_BYTES_BEFORE_AUTH) this.checkLongBulk(length);
    this.position = end;
    this.bulkLength = length;
    return true;
  }

  private checkLongBulk(length: number): void {
    if (length > Math.min(this.limits.maxBulkBytes(), MAX_BULK_BYTES_IN_A_STRING)) {
      throw new ProtocolError('invalid bulk length');
    }
    if (!this.limits.authenticated()) throw new ProtocolError('unauthenticated bulk length');
  }

  /** Where the line `*3` or `$5` at `position` ends, CR LF included. Nearly all have one to four digits. */
  private findHeaderEnd(tooLong: string): number {
    const { buffer } = this;
    const first = this.position + 1;
    const limit = Math.min(first + 5, buffer.length - 1);
    let value = 0;
    for (let index = first; index < limit; index++) {
      const code = buffer.charCodeAt(index);
      if (code === CARRIAGE_RETURN && index > first) {
        this.headerValue = value;
        return index + 2;
      }
      const isLeadingZero = value === 0 && index > first;
      if (code < ZERO || code > ZERO + 9 || isLeadingZero) break;
      value = value * 10 + code - ZERO;
    }
    return this.findUnusualHeaderEnd(tooLong);
  }

  private findUnusualHeaderEnd(tooLong: string): number {
    const end = this.findLineEnd('\r', tooLong);
    if (end === UNKNOWN || end + 2 > this.buffer.length) return UNKNOWN;
    const digits = this.buffer.slice(this.position + 1, end);
    const isInteger = /^(0|-?[1-9]\d{0,18})$/.test(digits) && BigInt(digits) >= -(2n ** 63n);
    this.headerValue = isInteger ? Number(digits) : NaN;
    return end + 2;
  }

  /** Redis searches with `strchr`, so a line with a NUL in it never ends. */
  private findLineEnd(terminator: Bytes, tooLong: string): number {
    const end = this.buffer.indexOf(terminator, this.position);
    if (end >= 0 && !this.buffer.slice(this.position, end).includes('\0')) return end;
    if (this.pendingBytes > MAX_LINE_BYTES) throw new ProtocolError(tooLong);
    return UNKNOWN;
  }
}
