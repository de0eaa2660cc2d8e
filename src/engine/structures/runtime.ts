import type { Bytes } from '../base/bytes';
import type { Host } from '../base/host';
import type { Random } from '../base/random';
import type { WorkCounter } from '../base/work';
import type { Probe } from '../frames/probe';
import { SipHash } from './siphash';

/** No table outgrows 30 bits, and that many fit V8's small integers, which need no allocation. */
export const HASH_MASK = 2 ** 30 - 1;

export const USUAL_PLAIN_NODE_THRESHOLD = 2 ** 30;

/** What all structures of one node share. */
export class Runtime {
  readonly random: Random;
  readonly work: WorkCounter;
  probe: Probe | null = null;
  /** While a forked child shares the memory, every needless write would cost the copy of a page. */
  hasChild = false;
  /** A list element of this length gets a node of its own. Only DEBUG lowers it. */
  plainNodeThreshold = USUAL_PLAIN_NODE_THRESHOLD;

  private readonly siphash: SipHash;
  private lastKey: Bytes = '';
  private lastHash: number;
  private member: Bytes | null = null;
  private memberHash = 0;

  constructor(host: Pick<Host, 'random' | 'work'>, hashSeed: string) {
    this.random = host.random;
    this.work = host.work;
    this.siphash = new SipHash(hashSeed);
    this.lastHash = this.siphash.hash(this.lastKey) & HASH_MASK;
  }

  /** For a caller that has hashed `key` a while ago, and is about to use it. */
  rememberHash(key: Bytes, hash: number): void {
    this.lastKey = key;
    this.lastHash = hash;
  }

  /** The same for a second string, which the command will look up inside the key's value. */
  rememberMemberHash(member: Bytes, hash: number): void {
    this.member = member;
    this.memberHash = hash;
  }

  /** A command usually hashes one key several times in a row, so the latest hash is kept. */
  hash(key: Bytes): number {
    if (key !== this.lastKey) {
      this.lastKey = key;
      this.lastHash = key === this.member ? this.memberHash : this.siphash.hash(key) & HASH_MASK;
    }
    return this.lastHash;
  }
}
