import type { Bytes } from '../base/bytes';
import { parseInt64 } from '../base/integers';
import { allocationSize } from '../base/memory';
import type { Dict } from '../structures/dict';
import { fairRandomEntry } from '../structures/dict-sampling';
import { Intset } from '../structures/intset';
import { ElementTable } from './element-table';
import { OBJECT_BYTES, reportConversion, Value, type ValueContext } from './value';

/** Distinct members: a sorted array while they are few and all integers, then a dict for good. */
export class SetValue extends Value {
  static readonly type = 'set';

  constructor(
    private readonly context: ValueContext,
    public store: Intset | ElementTable<null> = new Intset(),
  ) {
    super();
    if (store instanceof ElementTable) store.dict.owner = this;
  }

  /** An empty set in the encoding that suits its first member. */
  static startingWith(context: ValueContext, member: Bytes): SetValue {
    return new SetValue(
      context,
      parseInt64(member) === null ? new ElementTable(context.runtime) : new Intset(),
    );
  }

  get type(): 'set' {
    return SetValue.type;
  }

  get encoding(): 'intset' | 'hashtable' {
    return this.store instanceof Intset ? 'intset' : 'hashtable';
  }

  get length(): number {
    return this.store instanceof Intset ? this.store.length : this.store.dict.size;
  }

  get bytes(): number {
    const { store } = this;
    return OBJECT_BYTES + (store instanceof Intset ? allocationSize(store.byteLength) : store.memory.bytes);
  }

  get freeEffort(): number {
    return this.store instanceof Intset ? 1 : this.length;
  }

  override get elementDict(): Dict<unknown> | null {
    return this.store instanceof ElementTable ? this.store.dict : null;
  }

  has(member: Bytes): boolean {
    const { store } = this;
    if (store instanceof ElementTable) return store.dict.find(member) !== null;
    const integer = parseInt64(member);
    return integer !== null && store.has(integer);
  }

  /** Returns whether the member is new. */
  add(member: Bytes): boolean {
    const { store } = this;
    if (store instanceof ElementTable) return store.add(member, null);

    const integer = parseInt64(member);
    if (integer === null) return this.convert(null).add(member, null);
    if (!store.add(integer)) return false;
    if (store.length > this.context.settings['set-max-intset-entries'])
      this.convert('set-max-intset-entries');
    return true;
  }

  delete(member: Bytes): boolean {
    const { store } = this;
    if (store instanceof Intset) {
      const integer = parseInt64(member);
      return integer !== null && store.delete(integer);
    }
    if (store.delete(member) === null) return false;
    store.dict.shrinkIfSparse();
    return true;
  }

  /** The set must not be empty. */
  randomMember(): Bytes {
    const { store } = this;
    if (store instanceof ElementTable) return fairRandomEntry(store.dict)!.key;
    return String(store.at(this.context.runtime.random.below(store.length)));
  }

  /** In Redis's order, until `visit` returns false. */
  forEach(visit: (member: Bytes) => unknown): void {
    const { store } = this;
    if (store instanceof ElementTable) {
      store.dict.forEach((entry) => visit(entry.key));
      return;
    }
    for (let index = 0; index < store.length; index++) {
      if (visit(String(store.at(index))) === false) return;
    }
  }

  members(): Bytes[] {
    const members: Bytes[] = [];
    this.forEach((member) => {
      members.push(member);
    });
    return members;
  }

  estimateBytes(samples: number): number {
    if (this.store instanceof Intset) return this.bytes;
    return this.store.estimateFromEntries(samples, () => 0);
  }

  copy(): SetValue {
    return new SetValue(this.context, this.store instanceof Intset ? this.store.clone() : this.toTable());
  }

  private convert(cause: 'set-max-intset-entries' | null): ElementTable<null> {
    const table = this.toTable();
    table.dict.owner = this;
    this.store = table;
    reportConversion(this.context, this, 'intset', cause);
    return table;
  }

  private toTable(): ElementTable<null> {
    const table = new ElementTable<null>(this.context.runtime, this.length);
    this.forEach((member) => {
      table.add(member, null);
    });
    return table;
  }
}

/**
 * A difference can look each member of the first set up in all the others, or copy the first set and delete
 * the others' members from it. Lookups often end early, so Redis counts them at half price.
 */
export function prefersLookups(sizes: readonly number[]): boolean {
  return Math.floor((sizes[0] * sizes.length) / 2) <= sizes.reduce((sum, size) => sum + size);
}
