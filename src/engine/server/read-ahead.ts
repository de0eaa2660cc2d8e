import type { Bytes } from '../base/bytes';
import { ProtocolError, type RequestParser } from '../protocol/request-parser';
import type { Dict } from '../structures/dict';
import type { Value } from '../values/value';
import { type ComingRequest, Prefetch } from './prefetch';

const BATCH_SIZE = 32;
/** Less than the lowest `proto-max-bulk-len`, so no request in between can change how these bytes parse. */
const MOST_BYTES_AHEAD = 512 * 1024;
const NO_REQUESTS: readonly ComingRequest[] = [];

/** Hands out a pipeline's requests, having first prefetched what the next few will look up. */
export class ReadAhead {
  private readonly prefetch = new Prefetch();
  private requests = NO_REQUESTS;
  private taken = 0;
  private failure: ProtocolError | null = null;

  /** How a request parses depends on whether its client has logged in, so nothing is read ahead before that. */
  constructor(
    private readonly parser: RequestParser,
    private readonly isAuthenticated: () => boolean,
  ) {}

  /** Like the parser's own `next`. `keyspace` is the dict that the requests are likely to look in. */
  next(keyspace: Dict<Value>): Bytes[] | null {
    if (this.taken === this.requests.length) {
      if (this.failure !== null) throw this.failure;
      this.requests = NO_REQUESTS;
      this.taken = 0;
      const first = this.parser.next();
      const { pendingBytes } = this.parser;
      if (first === null || pendingBytes === 0 || pendingBytes > MOST_BYTES_AHEAD) return first;
      if (!this.prefetch.isWorthIt(keyspace, first) || !this.isAuthenticated()) return first;
      this.requests = this.prefetch.run(keyspace, this.parseBatch(first));
    }
    const { argv, key, member } = this.requests[this.taken++];
    keyspace.runtime.rememberHash(key.key, key.hash);
    if (member !== null) keyspace.runtime.rememberMemberHash(member.key, member.hash);
    return argv;
  }

  /** A malformed request fails only when its turn comes. */
  private parseBatch(first: Bytes[]): Bytes[][] {
    const batch = [first];
    try {
      while (batch.length < BATCH_SIZE) {
        const argv = this.parser.next();
        if (argv === null) break;
        batch.push(argv);
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.failure = error;
    }
    return batch;
  }
}
