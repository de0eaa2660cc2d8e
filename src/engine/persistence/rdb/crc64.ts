import { writeInteger } from '../../structures/little-endian';
import { CHECKSUM_BYTES } from './format';

/** The Jones polynomial, with its bits reversed. */
const POLYNOMIAL = 0x95ac9329ac4bc9b5n;

// Every byte of a file passes through here, so the 64 bits are kept as two integers and never as a bigint.
const LOW = new Int32Array(256);
const HIGH = new Int32Array(256);
for (let byte = 0; byte < 256; byte++) {
  let remainder = BigInt(byte);
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >> 1n) ^ (remainder & 1n ? POLYNOMIAL : 0n);
  LOW[byte] = Number(BigInt.asIntN(32, remainder));
  HIGH[byte] = Number(remainder >> 32n);
}

/** Redis's CRC-64, as it is stored: lowest byte first. */
export function crc64(bytes: Uint8Array): Uint8Array {
  let low = 0;
  let high = 0;
  for (let at = 0; at < bytes.length; at++) {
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
