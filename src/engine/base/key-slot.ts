import type { Bytes } from './bytes';

export const SLOT_COUNT = 16_384;

/** That of CRC-16/XMODEM. */
const POLYNOMIAL = 0x1021;

const REMAINDERS = Uint16Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte << 8;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder << 1) ^ (remainder & 0x8000 ? POLYNOMIAL : 0);
  return remainder;
});

export function crc16(bytes: Bytes, start = 0, end = bytes.length): number {
  let crc = 0;
  for (let at = start; at < end; at++) {
    crc = ((crc << 8) & 0xffff) ^ REMAINDERS[(crc >> 8) ^ bytes.charCodeAt(at)];
  }
  return crc;
}

/** The hash tag, which lies between the first `{` and the next `}`. If there is none or it is empty, the whole key. */
export function hashedPart(key: Bytes): [start: number, end: number] {
  const start = key.indexOf('{') + 1;
  const end = start === 0 ? -1 : key.indexOf('}', start);
  return end > start ? [start, end] : [0, key.length];
}

/** Which of a cluster's slots a key belongs to (`keyHashSlot`). */
export function keySlot(key: Bytes): number {
  const [start, end] = hashedPart(key);
  return crc16(key, start, end) % SLOT_COUNT;
}
