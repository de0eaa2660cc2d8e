import { type Bytes, bytesFromArray, bytesToArray, writeBytes } from '../../base/bytes';
import { type Int64, parseInt64 } from '../../base/integers';
import { lzfCompress } from '../../base/lzf';
import { writeInteger } from '../../structures/little-endian';
import { crc64 } from './crc64';
import { COMPRESSED_STRING, INTEGER_STRING, LENGTH_14_BIT, LENGTH_32_BIT, LENGTH_64_BIT } from './format';

const LONGEST_UNCOMPRESSED = 20;
/** Compression must pay for the second length that it needs. */
const LEAST_SAVING = 4;

/** Writes the lengths, strings and numbers of which an RDB file or a DUMP payload is made. */
export class RdbWriter {
  size = 0;
  private bytes = new Uint8Array(64);
  private view = new DataView(this.bytes.buffer);

  /** `compresses` is the option `rdbcompression`. */
  constructor(private readonly compresses: boolean) {}

  byte(value: number): void {
    const at = this.reserve(1);
    this.bytes[at] = value;
  }

  raw(array: Uint8Array): void {
    const at = this.reserve(array.length);
    this.bytes.set(array, at);
  }

  rawText(text: Bytes): void {
    const at = this.reserve(text.length);
    writeBytes(this.bytes, at, text);
  }

  /** Lowest byte first. */
  integer(value: Int64, width: number): void {
    const at = this.reserve(width);
    writeInteger(this.bytes, at, width, value);
  }

  double(value: number): void {
    const at = this.reserve(8);
    this.view.setFloat64(at, value, true);
  }

  /** A count, or any other unsigned number of up to 64 bits. */
  length(value: number | bigint): void {
    if (value < 2 ** 6) {
      this.byte(Number(value));
    } else if (value < 2 ** 14) {
      this.byte(LENGTH_14_BIT | (Number(value) >> 8));
      this.byte(Number(value) & 0xff);
    } else if (value < 2 ** 32) {
      this.byte(LENGTH_32_BIT);
      const at = this.reserve(4);
      this.view.setUint32(at, Number(value));
    } else {
      this.byte(LENGTH_64_BIT);
      const at = this.reserve(8);
      this.view.setBigUint64(at, BigInt(value));
    }
  }

  /** In the shortest of three forms: as a small integer, compressed, or as it is. */
  string(text: Bytes): void {
    if (text.length > LONGEST_UNCOMPRESSED) return this.blob(bytesToArray(text));
    const integer = parseInt64(text);
    if (typeof integer === 'number' && integer === (integer | 0)) {
      const sizeClass = integer === (integer << 24) >> 24 ? 0 : integer === (integer << 16) >> 16 ? 1 : 2;
      this.byte(INTEGER_STRING | sizeClass);
      this.integer(integer, 1 << sizeClass);
    } else {
      this.length(text.length);
      this.rawText(text);
    }
  }

  /** A string that is at hand as an array, such as a whole listpack. */
  blob(array: Uint8Array): void {
    if (array.length <= LONGEST_UNCOMPRESSED) return this.string(bytesFromArray(array));
    const compressed = this.compresses ? lzfCompress(array, array.length - LEAST_SAVING) : null;
    if (compressed !== null) return this.compressedBlob(compressed, array.length);
    this.length(array.length);
    this.raw(array);
  }

  compressedBlob(compressed: Uint8Array, fullLength: number): void {
    this.byte(COMPRESSED_STRING);
    this.length(compressed.length);
    this.length(fullLength);
    this.raw(compressed);
  }

  /** Of everything so far. */
  checksum(): void {
    this.raw(crc64(this.bytes.subarray(0, this.size)));
  }

  toBytes(): Uint8Array {
    return this.bytes.slice(0, this.size);
  }

  /** Returns where the bytes go. It may replace the buffer, so call it before naming that. */
  private reserve(count: number): number {
    const at = this.size;
    this.size += count;
    if (this.size > this.bytes.length) {
      const grown = new Uint8Array(Math.max(this.size, 2 * this.bytes.length));
      grown.set(this.bytes);
      this.bytes = grown;
      this.view = new DataView(grown.buffer);
    }
    return at;
  }
}
