import { type Bytes, bytesFromArray } from '../../base/bytes';

const [STAR, DOLLAR, HASH, NEWLINE, ZERO] = [...'*$#\n0'].map((character) => character.charCodeAt(0));
/** A bulk string ends with CR LF. */
const ENDING_BYTES = 2;
/** Just short of the longest string that V8 can make. */
const LONGEST_ARGUMENT = 511 * 2 ** 20;

/** Why there is no next command: the file is over, stops in the middle of one, or holds something else. */
export type Stop = 'end' | 'cut-off' | 'malformed';

/** Reads the commands of an AOF, which are in the form in which a client would send them. */
export class CommandReader {
  /** `offset` is always the end of a whole command, or where they begin. */
  constructor(
    private readonly bytes: Uint8Array,
    public offset = 0,
  ) {}

  /** Where reading stands. After a stop, that is where the trouble is. */
  position = 0;

  next(): Bytes[] | Stop {
    const { bytes } = this;
    this.position = this.offset;
    while (bytes[this.position] === HASH)
      this.position = bytes.indexOf(NEWLINE, this.position) + 1 || bytes.length;
    if (this.position === bytes.length) return this.skippedWholeLines ? 'end' : 'cut-off';

    const count = this.header(STAR);
    if (typeof count === 'string') return count;
    if (count === 0) return 'malformed';
    const argv: Bytes[] = [];
    while (argv.length < count) {
      const length = this.header(DOLLAR);
      if (typeof length === 'string') return length;
      if (length > LONGEST_ARGUMENT) return 'malformed';
      if (this.position + length + ENDING_BYTES > bytes.length) return 'cut-off';
      argv.push(bytesFromArray(bytes, this.position, this.position + length));
      this.position += length + ENDING_BYTES;
    }
    this.offset = this.position;
    return argv;
  }

  /** Half an annotation must go too, or it would swallow the next command that is appended. */
  private get skippedWholeLines(): boolean {
    return this.position === this.offset || this.bytes[this.position - 1] === NEWLINE;
  }

  /** A line such as `*3` or `$5`. */
  private header(mark: number): number | Stop {
    const { bytes, position } = this;
    if (position === bytes.length) return 'cut-off';
    if (bytes[position] !== mark) return 'malformed';
    let number = 0;
    let at = position + 1;
    for (; bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) number = number * 10 + bytes[at] - ZERO;
    const end = bytes[at] === NEWLINE ? at : at + 1;
    if (end >= bytes.length) return 'cut-off';
    if (at === position + 1 || bytes[end] !== NEWLINE) return 'malformed';
    this.position = end + 1;
    return number;
  }
}
