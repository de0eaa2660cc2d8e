import { type Bytes, bytesFromArray, bytesToArray } from '../../base/bytes';
import { type Int64, toInt64 } from '../../base/integers';
import { lzfDecompress } from '../../base/lzf';
import { readInteger } from '../../structures/little-endian';
import {
  COMPRESSED_STRING,
  INTEGER_STRING,
  LENGTH_14_BIT,
  LENGTH_32_BIT,
  LENGTH_64_BIT,
  RdbCutOff,
  RdbError,
  RdbTooLarge,
} from './format';

/** Just short of the longest string that V8 can make. */
const LONGEST_STRING = 511 * 2 ** 20;

/** Reads what `RdbWriter` writes. It trusts no length: each is checked before anything is allocated for it. */
export class RdbReader {
  offset = 0;
  private readonly view: DataView;
  /** What has been claimed for the value that is being read. */
  private claimedBytes = 0;

  /** `roomBytes` is how much data may come out of `bytes`. */
  constructor(
    private readonly bytes: Uint8Array,
    private roomBytes = Infinity,
    /** For a blob within a file: the file's reader, whose position an error names. */
    private readonly outer: RdbReader | null = null,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  damaged(reason: string): never {
    throw new RdbError(reason, (this.outer ?? this).offset);
  }

  /** Asks for room before building a part of a value. */
  claim(bytes: number): void {
    this.claimedBytes += bytes;
    if (this.claimedBytes > this.roomBytes)
      throw new RdbTooLarge('There is no room for the data', this.offset);
  }

  /** Replaces the claims for a finished value by its true size. */
  settle(bytes: number): void {
    this.claimedBytes = 0;
    this.roomBytes -= bytes;
    this.claim(0);
  }

  byte(): number {
    return this.bytes[this.advance(1)];
  }

  /** Not a copy. */
  raw(count: number): Uint8Array {
    return this.bytes.subarray(this.advance(count), this.offset);
  }

  rawText(count: number): Bytes {
    return bytesFromArray(this.bytes, this.advance(count), this.offset);
  }

  /** Signed, lowest byte first. */
  integer(width: number): Int64 {
    const at = this.advance(width);
    return width === 1 ? this.view.getInt8(at) : readInteger(this.bytes, at, width);
  }

  uint32(littleEndian: boolean): number {
    return this.view.getUint32(this.advance(4), littleEndian);
  }

  double(): number {
    return this.view.getFloat64(this.advance(8), true);
  }

  /** A number that is stored as a length. Like an `Int64`, it is a bigint only beyond 2^53. */
  unsigned(): number | bigint {
    const first = this.byte();
    if (first < LENGTH_14_BIT) return first;
    if (first < LENGTH_32_BIT) return ((first - LENGTH_14_BIT) << 8) | this.byte();
    if (first === LENGTH_32_BIT) return this.uint32(false);
    if (first === LENGTH_64_BIT) return toInt64(this.view.getBigUint64(this.advance(8)));
    return this.damaged('A length has an unknown form');
  }

  /** How many things follow, which cannot be more than the bytes that are left. */
  count(): number {
    const count = this.unsigned();
    return count > this.remaining ? this.ranOut('A length reaches past the end') : Number(count);
  }

  string(): Bytes {
    const first = this.bytes[this.offset];
    if (first === COMPRESSED_STRING) return bytesFromArray(this.blob());
    if (first >= INTEGER_STRING && first < COMPRESSED_STRING) {
      return String(this.integer(1 << (this.byte() - INTEGER_STRING)));
    }
    return this.rawText(this.claimString(this.count()));
  }

  /** A string as an array, which may share the input's memory. */
  blob(): Uint8Array {
    const first = this.bytes[this.offset];
    if (first < INTEGER_STRING) return this.raw(this.claimString(this.count()));
    if (first !== COMPRESSED_STRING) return bytesToArray(this.string());

    this.offset++;
    const compressedLength = this.count();
    const length = Number(this.unsigned());
    const compressed = this.raw(compressedLength);
    return (
      (length > 0 && length <= LONGEST_STRING ? lzfDecompress(compressed, this.claimString(length)) : null) ??
      this.damaged('A compressed string is damaged')
    );
  }

  /** A reader for the inside of the next string. */
  nested(): RdbReader {
    return new RdbReader(this.blob(), Infinity, this);
  }

  /** A blob that ends early is damaged. Only the file itself can have been cut off. */
  private ranOut(reason: string): never {
    if (this.outer !== null) this.damaged('A length inside a packed value reaches past its end');
    throw new RdbCutOff(reason, this.offset);
  }

  private claimString(length: number): number {
    this.claim(length);
    return length;
  }

  private advance(count: number): number {
    if (count > this.remaining) this.ranOut('The data ends too early');
    this.offset += count;
    return this.offset - count;
  }
}
