import type { Bytes } from '../base/bytes';
import type { Dict } from '../structures/dict';
import { ComingLookup, prefetchEntries } from '../structures/dict-prefetch';
import { StringValue } from '../values/string';
import type { Value } from '../values/value';
import { ZsetValue } from '../values/zset';

/** A smaller table stays in the processor's cache by itself. */
const FEWEST_ELEMENTS_WORTH_IT = 4096;

/** A parsed request, and what it is likely to look up. A wrong guess only wastes a little time. */
export interface ComingRequest {
  readonly argv: Bytes[];
  readonly key: ComingLookup<Value>;
  member: ComingLookup<unknown> | null;
}

/** Warms the processor's cache for several requests at once. It changes nothing but speed. */
export class Prefetch {
  /** What the reads add up to. Storing it keeps the compiler from leaving them out. */
  checksum = 0;

  isWorthIt(keyspace: Dict<Value>, argv: readonly Bytes[]): boolean {
    return (
      keyspace.size >= FEWEST_ELEMENTS_WORTH_IT ||
      isLarge(keyspace.peek(keyOf(argv))?.value.elementDict ?? null)
    );
  }

  run(keyspace: Dict<Value>, batch: readonly Bytes[][]): ComingRequest[] {
    const keys: ComingLookup<Value>[] = [];
    const requests: ComingRequest[] = [];
    let key: ComingLookup<Value> | null = null;
    for (const argv of batch) {
      if (key === null || key.key !== keyOf(argv)) keys.push((key = new ComingLookup(keyspace, keyOf(argv))));
      requests.push({ argv, key, member: null });
    }
    this.checksum = prefetchEntries(keys);
    for (const { entry } of keys) if (entry !== null) this.checksum ^= entry.value.lru;
    for (const { entry } of keys) {
      if (entry?.value instanceof StringValue && typeof entry.value.content === 'string') this.checksum++;
    }
    this.fetchMembers(requests);
    return requests;
  }

  private fetchMembers(requests: readonly ComingRequest[]): void {
    const members: ComingLookup<unknown>[] = [];
    for (const request of requests) {
      const { argv, key } = request;
      if (argv.length < 3 || key.entry === null) continue;
      const { value } = key.entry;
      const dict = value.elementDict;
      if (!isLarge(dict)) continue;
      request.member = new ComingLookup(dict, argv[value instanceof ZsetValue ? argv.length - 1 : 2]);
      members.push(request.member);
    }
    if (members.length === 0) return;
    this.checksum ^= prefetchEntries(members);
    for (const { entry } of members) if (typeof entry?.value === 'string') this.checksum++;
  }
}

function isLarge(dict: Dict<unknown> | null): dict is Dict<unknown> {
  return dict !== null && dict.size >= FEWEST_ELEMENTS_WORTH_IT;
}

/** Most commands have their key first. */
function keyOf(argv: readonly Bytes[]): Bytes {
  return argv.length > 1 ? argv[1] : argv[0];
}
