import type { Bytes } from '../base/bytes';
import { COST } from '../base/work';
import type { Reply } from '../protocol/reply';
import type { Call } from '../server/call';
import type { Value } from '../values/value';

/** Counts the work of writing out a list whose length depends on the data, and returns the list. */
export function listed<Items extends readonly Reply[]>(call: Call, items: Items): Items {
  call.server.runtime.work.nanos += items.length * COST.replyElement;
  return items;
}

/** Announces that elements have left a collection, if any have. Returns how many. */
export function announceRemoval(
  call: Call,
  key: Bytes,
  collection: Value & { readonly type: 'hash' | 'set' | 'zset' },
  event: string,
  removed: number,
): number {
  if (removed === 0) return 0;
  call.modified(key, collection.type, event, removed);
  call.deleteIfEmpty(key, collection);
  return removed;
}

/** HDEL, SREM and ZREM: deletes the elements that are named after the key. */
export function deleteNamed(
  call: Call,
  collection: (Value & { readonly type: 'hash' | 'set' | 'zset'; delete(name: Bytes): boolean }) | null,
  event: string,
): number {
  if (collection === null) return 0;
  const { argv } = call;
  let removed = 0;
  for (let index = 2; index < argv.length; index++) {
    if (collection.delete(argv[index])) removed++;
  }
  return announceRemoval(call, argv[1], collection, event, removed);
}
