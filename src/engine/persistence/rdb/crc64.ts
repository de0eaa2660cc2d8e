import { writeInteger } from '../../structures/little-endian';
import { CHECKSUM_BYTES } from './format';

/** The Jones polynomial, with its bits reversed. */
const POLYNOMIAL = 0x95ac9329ac4bc9b5n;

/** The bytes that one step takes in. Their lookups do not wait for each other, as those of single bytes must. */
const STRIDE = 4;

// Every byte of a file passes through here, so the 64 bits are kept as two integers and never as a bigint.
// Entry `256 * n + byte` is the remainder of that byte with n zero bytes after it.
const LOW = new Int32Array(256 * STRIDE);
const HIGH = new Int32Array(256 * STRIDE);
for (let byte = 0; byte < 256; byte++) {
  let remainder = BigInt(byte);
  for (let entry = byte; entry < LOW.length; entry += 256) {
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >> 1n) ^ (remainder & 1n ? POLYNOMIAL : 0n);
    LOW[entry] = Number(BigInt.asIntN(32, remainder));
    HIGH[entry] = Number(remainder >> 32n);
  }
}

/** Redis's CRC-64, as it is stored: lowest byte first. */
export function crc64(bytes: Uint8Array): Uint8Array {
  let low = 0;
  let high = 0;
  let at = 0;
  for (; at + STRIDE <= bytes.length; at += STRIDE) {
    const first = 768 + ((low & 0xff) ^ bytes[at]);
    const second = 512 + (((low >>> 8) & 0xff) ^ bytes[at + 1]);
    const third = 256 + (((low >>> 16) & 0xff) ^ bytes[at + 2]);
    const fourth = (low >>> 24) ^ bytes[at + 3];
    low = high ^ LOW[first] ^ LOW[second] ^ LOW[third] ^ LOW[fourth];
    high = HIGH[first] ^ HIGH[second] ^ HIGH[third] ^ HIGH[fourth];
  }
  for (; at < bytes.length; at++) {
    const index = (low ^ bytes[at]) & 0xff;
    low = ((low >>> 8) | (high << 24)) ^ LOW[index];
    high = (high >>> 8) ^ HIGH[index];
  }
  const checksum = new Uint8Array(CHECKSUM_BYTES);
  writeInteger(checksum, 0, 4, low);
  writeInteger(checksum, 4, 4, high);
  return checksum;
}

/** Whether the last eight bytes are the checksum of all that comes before them. */
export function endsInItsChecksum(bytes: Uint8Array): boolean {
  const end = bytes.length - CHECKSUM_BYTES;
  return crc64(bytes.subarray(0, end)).every((byte, index) => byte === bytes[end + index]);
}
