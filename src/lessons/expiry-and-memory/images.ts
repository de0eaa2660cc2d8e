import type { Action } from '../../engine/world/action';
import type { Staging } from '../format';
import { KEYSPACE } from '../kit';
import type { Seen } from '../seen';

// The eviction lessons share a cache of images: values so large that one write forces one eviction.

export const EVICTION_STAGE: Staging = { view: 'eviction', subject: KEYSPACE, pinned: true };
export const IMAGE_BYTES = 16_000;

export const usedBytes = ({ server }: Seen): number => server.keyspace.memory.bytes;
export const evictions = ({ server }: Seen): number => server.keyspace.stats.evictedKeys;

/** Makes a value the size of this many images, without printing it in the console. */
export const write = (key: string, images = 1): string => `SETRANGE ${key} ${images * IMAGE_BYTES - 1} x`;

export function images(prefix: string, count: number, gapMs: number, ttlMs?: number): Action {
  return { kind: 'fill', prefix, count, valueBytes: IMAGE_BYTES, gapMs, ttlMs };
}

/** Sets `maxmemory` so that this many more images fit. */
export function roomFor(count: number): (seen: Seen) => string {
  return (seen) => `CONFIG SET maxmemory ${usedBytes(seen) + count * IMAGE_BYTES}`;
}

export function survivors(seen: Seen, keys: readonly string[]): number {
  return keys.filter((key) => seen.value(key) !== null).length;
}
