import type { Bytes } from '../base/bytes';
import { ProtocolError, type RequestParser } from '../protocol/request-parser';
import type { Dict } from '../structures/dict';
import type { DictEntry } from '../structures/dict-table';
import { StringValue } from '../values/string';
import type { Value } from '../values/value';

const BATCH_SIZE = 16;
/** A smaller table stays in the processor's cache by itself. */
const FEWEST_KEYS_WORTH_IT = 4096;
/** Less than the lowest `proto-max-bulk-len`, so no request in between can change how these bytes parse. */
const MOST_BYTES_AHEAD = 512 * 1024;

/**
 * Hands out a pipeline's requests, having first touched the keys of the next few. A lookup in a large table waits
 * for memory four or five times in a row; done for many keys side by side, those waits overlap. Only speed changes.
 */
export class ReadAhead {
  /** What the reads add up to. Storing it keeps the compiler from leaving them out. */
  checksum = 0;
  private readonly requests: Bytes[][] = [];
  private readonly hashes: number[] = [];
  private readonly entries: (DictEntry<Value> | null)[] = [];
  private count = 0;
  private taken = 0;
  private failure: ProtocolError | null = null;

  /** How a request parses depends on whether its client has logged in, so nothing is read ahead before that. */
  constructor(
    private readonly parser: RequestParser,
    private readonly isAuthenticated: () => boolean,
  ) {}

  /** Like the parser's own `next`. `keys` is the dict that the requests are likely to look in. */
  next(keys: Dict<Value>): Bytes[] | null {
    if (this.taken === this.count) {
      if (this.failure !== null) throw this.failure;
      const { pendingBytes } = this.parser;
      if (this.count > 0) this.forgetBatch();
      if (keys.size < FEWEST_KEYS_WORTH_IT || pendingBytes > MOST_BYTES_AHEAD || !this.isAuthenticated())
        return this.parser.next();
      this.parseBatch(keys);
      if (this.count === 0) return this.failure === null ? null : this.next(keys);
      if (this.count > 1) this.touchKeys(keys);
    }
    const argv = this.requests[this.taken];
    keys.runtime.rememberHash(keyOf(argv), this.hashes[this.taken++]);
    return argv;
  }

  private forgetBatch(): void {
    this.requests.length = this.entries.length = this.count = this.taken = 0;
  }

  /** A malformed request fails only when its turn comes. */
  private parseBatch({ runtime }: Dict<Value>): void {
    try {
      while (this.count < BATCH_SIZE) {
        const argv = this.parser.next();
        if (argv === null) return;
        this.hashes[this.count] = runtime.hash(keyOf(argv));
        this.requests[this.count++] = argv;
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.failure = error;
    }
  }

  /** One pass for each link in the way from a bucket to a value's bytes. */
  private touchKeys({ table: { buckets, mask } }: Dict<Value>): void {
    const { hashes, entries, count } = this;
    let sum = 0;
    for (let index = 0; index < count; index++) entries[index] = buckets[hashes[index] & mask];
    for (const entry of entries) sum ^= entry?.hash ?? 0;
    for (let index = 0; index < count; index++) {
      const entry = entries[index];
      if (entry !== null && entry.hash !== hashes[index]) entries[index] = entry.next;
    }
    for (const entry of entries) sum ^= entry?.hash ?? 0;
    for (const entry of entries) sum ^= entry === null ? 0 : entry.key.length ^ entry.value.lru;
    for (const entry of entries) {
      if (entry?.value instanceof StringValue && typeof entry.value.content === 'string') sum++;
    }
    this.checksum = sum;
  }
}

/** Most commands have their key first. A wrong guess only wastes a little time. */
function keyOf(argv: readonly Bytes[]): Bytes {
  return argv.length > 1 ? argv[1] : argv[0];
}
