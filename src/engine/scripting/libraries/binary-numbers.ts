import { type Bytes, bytesFromArray, writeBytes } from '../../base/bytes';

// Numbers as big-endian bytes.

const buffer = new Uint8Array(8);
const view = new DataView(buffer.buffer);

/** The low `size` bytes of a 64-bit integer, with zeros in front if `size` is more than 8. */
export function packInteger(value: bigint, size: number): Bytes {
  view.setBigUint64(0, BigInt.asUintN(64, value));
  return bytesFromArray(buffer, Math.max(0, 8 - size)).padStart(size, '\0');
}

export function unpackInteger(bytes: Bytes, isSigned: boolean): number {
  const low = bytes.slice(-8);
  writeBytes(buffer, 0, low.padStart(8, '\0'));
  const value = view.getBigUint64(0);
  return Number(isSigned ? BigInt.asIntN(8 * low.length, value) : value);
}

/** `size` is 4 or 8. */
export function packFloat(value: number, size: number): Bytes {
  if (size === 4) view.setFloat32(0, value);
  else view.setFloat64(0, value);
  return bytesFromArray(buffer, 0, size);
}

export function unpackFloat(bytes: Bytes): number {
  writeBytes(buffer, 0, bytes);
  return bytes.length === 4 ? view.getFloat32(0) : view.getFloat64(0);
}
