import type { Bytes } from '../base/bytes';
import { ProtocolError, type RequestParser } from '../protocol/request-parser';
import type { Dict } from '../structures/dict';
import { DictPrefetch } from '../structures/dict-prefetch';
import { StringValue } from '../values/string';
import type { Value } from '../values/value';

const BATCH_SIZE = 16;
/** A smaller table stays in the processor's cache by itself. */
const FEWEST_ELEMENTS_WORTH_IT = 4096;
/** Less than the lowest `proto-max-bulk-len`, so no request in between can change how these bytes parse. */
const MOST_BYTES_AHEAD = 512 * 1024;
const NO_REQUEST: Bytes[] = [];

/** Hands out a pipeline's requests, having first prefetched the keys and members of the next few. */
export class ReadAhead {
  private readonly requests: Bytes[][] = [];
  private readonly keys = new DictPrefetch<Value>();
  private readonly members = new DictPrefetch<unknown>();
  private count = 0;
  private taken = 0;
  private failure: ProtocolError | null = null;

  /** How a request parses depends on whether its client has logged in, so nothing is read ahead before that. */
  constructor(
    private readonly parser: RequestParser,
    private readonly isAuthenticated: () => boolean,
  ) {}

  /** Like the parser's own `next`. `keyspace` is the dict that the requests are likely to look in. */
  next(keyspace: Dict<Value>): Bytes[] | null {
    if (this.taken === this.count) {
      if (this.failure !== null) throw this.failure;
      if (this.count > 0) this.forgetBatch();
      const first = this.parser.next();
      const { pendingBytes } = this.parser;
      if (first === null || pendingBytes === 0 || pendingBytes > MOST_BYTES_AHEAD) return first;
      if (!isWorthIt(keyspace, first) || !this.isAuthenticated()) return first;
      this.parseBatch(first);
      this.prefetch(keyspace);
    }
    const { keys, members } = this;
    const place = this.taken++;
    keyspace.runtime.rememberHash(keys.keys[place], keys.hashes[place]);
    if (members.isPlanned(place))
      keyspace.runtime.rememberMemberHash(members.keys[place], members.hashes[place]);
    return this.requests[place];
  }

  private forgetBatch(): void {
    for (let place = 0; place < this.count; place++) this.requests[place] = NO_REQUEST;
    this.keys.forget(this.count);
    this.members.forget(this.count);
    this.count = this.taken = 0;
  }

  /** A malformed request fails only when its turn comes. */
  private parseBatch(first: Bytes[]): void {
    try {
      for (let argv: Bytes[] | null = first; argv !== null; argv = this.parser.next()) {
        this.requests[this.count++] = argv;
        if (this.count === BATCH_SIZE) return;
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.failure = error;
    }
  }

  private prefetch(keyspace: Dict<Value>): void {
    const { requests, keys, members, count } = this;
    for (let place = 0; place < count; place++) keys.plan(place, keyspace, keyOf(requests[place]));
    keys.run(count);
    for (let place = 0; place < count; place++) keys.checksum ^= keys.entries[place]?.value.lru ?? 0;

    let hasMembers = false;
    for (let place = 0; place < count; place++) {
      const value = keys.entries[place]?.value;
      const argv = requests[place];
      const dict = value === undefined || argv.length < 3 ? null : value.elementDict;
      if (dict !== null && dict.size >= FEWEST_ELEMENTS_WORTH_IT) {
        members.plan(place, dict, memberOf(argv, value!));
        hasMembers = true;
      } else {
        members.plan(place, null, '');
        if (value instanceof StringValue && typeof value.content === 'string') keys.checksum++;
      }
    }
    if (!hasMembers) return;
    members.run(count);
    for (let place = 0; place < count; place++) {
      if (typeof members.entries[place]?.value === 'string') members.checksum++;
    }
  }
}

function isWorthIt(keyspace: Dict<Value>, first: readonly Bytes[]): boolean {
  if (keyspace.size >= FEWEST_ELEMENTS_WORTH_IT) return true;
  return (keyspace.peek(keyOf(first))?.value.elementDict?.size ?? 0) >= FEWEST_ELEMENTS_WORTH_IT;
}

/** Most commands have their key first. A wrong guess, here or at the member, only wastes a little time. */
function keyOf(argv: readonly Bytes[]): Bytes {
  return argv.length > 1 ? argv[1] : argv[0];
}

function memberOf(argv: readonly Bytes[], value: Value): Bytes {
  return argv[value.type === 'zset' ? argv.length - 1 : 2];
}
