import type { Bytes } from '../base/bytes';
import { allocationSize } from '../base/memory';
import type { Dict } from '../structures/dict';
import { Listpack, NONE } from '../structures/listpack';
import { sdsBytes } from '../structures/sds';
import { ElementTable } from './element-table';
import { type EncodingLimits, OBJECT_BYTES, reportConversion, Value, type ValueContext } from './value';

/** Fields and values: alternating in one listpack while they are few and short, then in a dict for good. */
export class HashValue extends Value {
  static readonly type = 'hash';

  constructor(
    private readonly context: ValueContext,
    public store: Listpack | ElementTable<Bytes> = new Listpack(),
  ) {
    super();
    if (store instanceof ElementTable) store.dict.owner = this;
  }

  get type(): 'hash' {
    return HashValue.type;
  }

  get encoding(): 'listpack' | 'hashtable' {
    return this.store instanceof Listpack ? 'listpack' : 'hashtable';
  }

  get length(): number {
    return this.store instanceof Listpack ? this.store.length / 2 : this.store.dict.size;
  }

  get bytes(): number {
    const { store } = this;
    return OBJECT_BYTES + (store instanceof Listpack ? allocationSize(store.byteLength) : store.memory.bytes);
  }

  get freeEffort(): number {
    return this.store instanceof Listpack ? 1 : this.length;
  }

  override get elementDict(): Dict<unknown> | null {
    return this.store instanceof ElementTable ? this.store.dict : null;
  }

  get(field: Bytes): Bytes | null {
    const { store } = this;
    if (store instanceof ElementTable) return store.dict.find(field)?.value ?? null;
    const at = store.find(field, 1);
    return at === NONE ? null : store.get(store.next(at));
  }

  /** Leaves the listpack if `text` is too long for it. HSET asks this of all its arguments before it writes. */
  makeRoomFor(text: Bytes): void {
    if (text.length > this.context.settings['hash-max-listpack-value'])
      this.convert('hash-max-listpack-value');
  }

  /** Returns whether the field is new. */
  set(field: Bytes, value: Bytes): boolean {
    this.makeRoomFor(field);
    this.makeRoomFor(value);
    const { store } = this;
    if (store instanceof ElementTable) return setInTable(store, field, value);

    const at = store.find(field, 1);
    if (at === NONE) {
      store.append(field);
      store.append(value);
    } else {
      store.replace(store.next(at), value);
    }
    if (this.length > this.context.settings['hash-max-listpack-entries']) {
      this.convert('hash-max-listpack-entries');
    }
    return at === NONE;
  }

  delete(field: Bytes): boolean {
    const { store } = this;
    if (store instanceof Listpack) {
      const at = store.find(field, 1);
      if (at !== NONE) store.delete(at, 2);
      return at !== NONE;
    }
    const removed = store.delete(field);
    if (removed === null) return false;
    store.memory.bytes -= sdsBytes(removed.value.length);
    store.dict.shrinkIfSparse();
    return true;
  }

  /** In Redis's order, until `visit` returns false. */
  forEach(visit: (field: Bytes, value: Bytes) => unknown): void {
    const { store } = this;
    if (store instanceof ElementTable) {
      store.dict.forEach((entry) => visit(entry.key, entry.value));
      return;
    }
    for (let at = store.first(); at !== NONE;) {
      const valueAt = store.next(at);
      if (visit(store.get(at), store.get(valueAt)) === false) return;
      at = store.next(valueAt);
    }
  }

  /** Fields and values, alternating. */
  items(): Bytes[] {
    const items: Bytes[] = [];
    this.forEach((field, value) => {
      items.push(field, value);
    });
    return items;
  }

  estimateBytes(samples: number): number {
    if (this.store instanceof Listpack) return this.bytes;
    return this.store.estimateFromEntries(samples, (value) => sdsBytes(value.length));
  }

  copy(): HashValue {
    return new HashValue(this.context, this.store instanceof Listpack ? this.store.clone() : this.toTable());
  }

  private convert(cause: keyof EncodingLimits): void {
    if (this.store instanceof ElementTable) return;
    this.store = this.toTable();
    this.store.dict.owner = this;
    reportConversion(this.context, this, 'listpack', cause);
  }

  private toTable(): ElementTable<Bytes> {
    // Even an empty hash gets its first four buckets here.
    const table = new ElementTable<Bytes>(this.context.runtime, Math.max(this.length, 1));
    this.forEach((field, value) => {
      addToTable(table, field, value);
    });
    return table;
  }
}

export function addToTable(table: ElementTable<Bytes>, field: Bytes, value: Bytes): boolean {
  const added = table.add(field, value);
  if (added) table.memory.bytes += sdsBytes(value.length);
  return added;
}

function setInTable(table: ElementTable<Bytes>, field: Bytes, value: Bytes): boolean {
  const entry = table.dict.find(field);
  if (entry === null) return addToTable(table, field, value);
  table.memory.bytes += sdsBytes(value.length) - sdsBytes(entry.value.length);
  entry.value = value;
  return false;
}
