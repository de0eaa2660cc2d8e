import type { Bytes } from '../base/bytes';
import { type Int64, toInt64 } from '../base/integers';

/** A time in milliseconds, and a counter within that millisecond. Each is an unsigned 64-bit integer. */
export interface StreamId {
  readonly ms: Int64;
  readonly seq: Int64;
}

export const UINT64_MAX = 2n ** 64n - 1n;
export const MIN_ID: StreamId = { ms: 0, seq: 0 };
export const MAX_ID: StreamId = { ms: UINT64_MAX, seq: UINT64_MAX };

/** The length of an ID as a radix tree's key. */
export const ID_BYTES = 16;

export function compareIds(a: StreamId, b: StreamId): number {
  if (a.ms !== b.ms) return a.ms < b.ms ? -1 : 1;
  if (a.seq !== b.seq) return a.seq < b.seq ? -1 : 1;
  return 0;
}

export function isZeroId(id: StreamId): boolean {
  return id.ms === 0 && id.seq === 0;
}

export function formatId({ ms, seq }: StreamId): Bytes {
  return `${ms}-${seq}`;
}

/** Null after the last possible ID. */
export function idAfter({ ms, seq }: StreamId): StreamId | null {
  if (seq !== UINT64_MAX) return { ms, seq: unsignedSum(seq, 1) };
  return ms === UINT64_MAX ? null : { ms: unsignedSum(ms, 1), seq: 0 };
}

/** Null before 0-0. */
export function idBefore({ ms, seq }: StreamId): StreamId | null {
  if (seq !== 0) return { ms, seq: unsignedSum(seq, -1) };
  return ms === 0 ? null : { ms: unsignedSum(ms, -1), seq: UINT64_MAX };
}

/** Sixteen bytes, the most significant first, so that keys sort as their IDs do. */
export function idToKey({ ms, seq }: StreamId): Bytes {
  const a = highWord(ms);
  const b = lowWord(ms);
  const c = highWord(seq);
  const d = lowWord(seq);
  // prettier-ignore
  return String.fromCharCode(
    a >>> 24, (a >>> 16) & 0xff, (a >>> 8) & 0xff, a & 0xff,
    b >>> 24, (b >>> 16) & 0xff, (b >>> 8) & 0xff, b & 0xff,
    c >>> 24, (c >>> 16) & 0xff, (c >>> 8) & 0xff, c & 0xff,
    d >>> 24, (d >>> 16) & 0xff, (d >>> 8) & 0xff, d & 0xff,
  );
}

export function idFromKey(key: Bytes): StreamId {
  const readAt = (start: number): Int64 => {
    let value = 0n;
    for (let at = start; at < start + 8; at++) value = (value << 8n) | BigInt(key.charCodeAt(at));
    return toInt64(value);
  };
  return { ms: readAt(0), seq: readAt(8) };
}

/** Wraps round as C's `uint64_t` does. */
export function unsignedSum(a: Int64, b: Int64): Int64 {
  if (typeof a === 'number' && typeof b === 'number') {
    const sum = a + b;
    if (sum >= 0 && sum <= Number.MAX_SAFE_INTEGER) return sum;
  }
  return toInt64(BigInt.asUintN(64, BigInt(a) + BigInt(b)));
}

/** Wraps round as C's `int64_t` does. */
export function signedDifference(a: Int64, b: Int64): Int64 {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a - b)) return a - b;
  return toInt64(BigInt.asIntN(64, BigInt(a) - BigInt(b)));
}

function highWord(value: Int64): number {
  return typeof value === 'number' ? (value / 2 ** 32) | 0 : Number(value >> 32n) | 0;
}

function lowWord(value: Int64): number {
  return typeof value === 'number' ? value | 0 : Number(value & 0xffffffffn) | 0;
}
