import type { Bytes } from '../../base/bytes';
import type { App } from './app/app';
import type { HotKey } from './picture';

const LISTED = 6;

/** As `redis-cli --hotkeys` does: SCAN the keyspace, and ask OBJECT FREQ of every key. */
export function findHotKeys({ redis, meter }: App): HotKey[] {
  const found = new Map<Bytes, number>();
  let cursor = '0';
  do {
    const [next, keys] = redis.execute(['SCAN', cursor, 'MATCH', 'product:*', 'COUNT', '1000']) as [
      Bytes,
      Bytes[],
    ];
    for (const key of keys) found.set(key, Number(redis.execute(['OBJECT', 'FREQ', key])));
    cursor = next;
  } while (cursor !== '0');
  return [...found]
    .sort(([, a], [, b]) => b - a)
    .slice(0, LISTED)
    .map(([key, frequency]) => ({
      key,
      frequency,
      requests: meter.requestsById.get(Number(key.split(':')[1])) ?? 0,
    }));
}
