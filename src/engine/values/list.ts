import { Quicklist } from '../structures/quicklist';
import { QUICKLIST_BYTES } from '../structures/quicklist-chain';
import { NODE_BYTES } from '../structures/quicklist-node';
import { OBJECT_BYTES, Value, type ValueContext } from './value';

/** A list. In Redis 7.0 every list is a quicklist, which keeps the node size that it was created with. */
export class ListValue extends Value {
  static readonly type = 'list';

  constructor(readonly store: Quicklist) {
    super();
  }

  static empty({ runtime, settings }: ValueContext): ListValue {
    return new ListValue(
      new Quicklist(runtime, settings['list-max-listpack-size'], settings['list-compress-depth']),
    );
  }

  get type(): 'list' {
    return ListValue.type;
  }

  get encoding(): 'quicklist' {
    return 'quicklist';
  }

  get length(): number {
    return this.store.length;
  }

  get bytes(): number {
    return OBJECT_BYTES + this.store.bytes;
  }

  get freeEffort(): number {
    return this.store.nodeCount;
  }

  estimateBytes(samples: number): number {
    let sampledBytes = 0;
    let sampled = 0;
    for (let node = this.store.head; node !== null && sampled < samples; node = node.next) {
      sampledBytes += NODE_BYTES + node.contentBytes;
      sampled++;
    }
    return Math.floor(OBJECT_BYTES + QUICKLIST_BYTES + (sampledBytes / sampled) * this.store.nodeCount);
  }

  copy(): ListValue {
    return new ListValue(this.store.copy());
  }
}
