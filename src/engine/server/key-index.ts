import type { Bytes } from '../base/bytes';

/** Who is interested in which key, for each database, in the order in which they came. */
export class KeyIndex<Item> {
  private readonly databases: (Map<Bytes, Set<Item>> | undefined)[] = [];
  private keyCount = 0;

  get(db: number, key: Bytes): ReadonlySet<Item> | undefined {
    return this.keyCount === 0 ? undefined : this.databases[db]?.get(key);
  }

  keysIn(db: number): Bytes[] {
    return [...(this.databases[db]?.keys() ?? [])];
  }

  add(db: number, key: Bytes, item: Item): void {
    const keys = (this.databases[db] ??= new Map());
    const items = keys.get(key);
    if (items !== undefined) {
      items.add(item);
    } else {
      keys.set(key, new Set([item]));
      this.keyCount++;
    }
  }

  delete(db: number, key: Bytes, item: Item): void {
    const items = this.databases[db]?.get(key);
    if (items?.delete(item) && items.size === 0) {
      this.databases[db]?.delete(key);
      this.keyCount--;
    }
  }
}
