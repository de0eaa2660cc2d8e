import type { Bytes } from '../base/bytes';
import type { Random } from '../base/random';
import { fairRandomEntry } from '../structures/dict-sampling';
import { Listpack } from '../structures/listpack';
import type { Runtime } from '../structures/runtime';
import { dictOf } from './dict-of';
import { ElementTable } from './element-table';
import { HashValue } from './hash';
import { SetValue } from './set';
import type { ZsetValue } from './zset';
import { SkiplistZset } from './zset-skiplist';

/** Once more than a third is wanted, drawing until enough are distinct would repeat too often. */
const SIZE_PER_WANTED_ELEMENT = 3;

/** Stepping over about this many listpack entries costs as much as decoding one. */
const SEEKS_PER_DECODE = 8;

export type Collection = HashValue | SetValue | ZsetValue;

/** A field and its value, a member and its score, or a set's member alone. */
export type Element = readonly [name: Bytes, companion: Bytes | number | null];

/** The collection must not be empty. */
export function randomElement(runtime: Runtime, collection: Collection): Element {
  if (collection instanceof SetValue) return [collection.randomMember(), null];
  if (collection instanceof HashValue) {
    const { store } = collection;
    if (store instanceof Listpack) {
      const at = store.seek(2 * runtime.random.below(collection.length));
      return [store.get(at), store.get(store.next(at))];
    }
    const { key, value } = fairRandomEntry(store.dict)!;
    return [key, value];
  }

  const { store } = collection;
  if (store instanceof SkiplistZset) {
    const { key, value } = fairRandomEntry(store.table.dict)!;
    return [key, store.list.nodes.score(value)];
  }
  let element: Element;
  store.walkFromIndex(runtime.random.below(store.length), false, (member, score) => {
    element = [member, score];
    return false;
  });
  return element!;
}

/** `count` independent draws. */
export function repeatedElements(runtime: Runtime, collection: Collection, count: number): Element[] {
  const dict = dictOf(collection);
  const drawn: Element[] = [];
  // Draws from a dict are rehash steps. Once those are over, many draws are far quicker from a plain list.
  const listPaysFrom = collection.encoding === 'listpack' ? SEEKS_PER_DECODE : collection.length;
  while (drawn.length < count && (count - drawn.length <= listPaysFrom || dict?.target)) {
    drawn.push(randomElement(runtime, collection));
  }
  const all = drawn.length < count ? allElements(collection) : [];
  while (drawn.length < count) drawn.push(all[runtime.random.below(all.length)]);
  return drawn;
}

/** Up to `count` different elements. Which ones is random; their order, as in Redis, mostly is not. */
export function distinctElements(runtime: Runtime, collection: Collection, count: number): Element[] {
  const { length, type } = collection;
  if (count === 1) return [randomElement(runtime, collection)];
  if (count >= length) return type === 'zset' ? allElements(collection).reverse() : allElements(collection);

  const wantsMany = count * SIZE_PER_WANTED_ELEMENT > length;
  if (wantsMany || collection.encoding === 'listpack') {
    const chosen = choose(runtime.random, allElements(collection), count);
    return wantsMany ? inBucketOrder(runtime, chosen, length) : chosen;
  }
  const drawn = new Map<Bytes, Element>();
  while (drawn.size < count) {
    const element = randomElement(runtime, collection);
    drawn.set(element[0], element);
  }
  return type === 'set' ? inBucketOrder(runtime, drawn.values(), count) : [...drawn.values()];
}

function allElements(collection: Collection): Element[] {
  const elements: Element[] = [];
  collection.forEach((name: Bytes, companion?: Bytes | number) => elements.push([name, companion ?? null]));
  return elements;
}

/** Keeps each element with the chance of the places left among the elements left, which keeps their order. */
function choose(random: Random, elements: readonly Element[], count: number): Element[] {
  let places = count;
  return elements.filter((_, index) => random.below(elements.length - index) < places && places-- > 0);
}

/** Redis collects these elements in a temporary dict of this size, and replies by walking it. */
function inBucketOrder(runtime: Runtime, elements: Iterable<Element>, size: number): Element[] {
  const { dict } = new ElementTable<Element>(runtime, size);
  for (const element of elements) dict.add(element[0], element);
  const ordered: Element[] = [];
  dict.forEach(({ value }) => ordered.push(value));
  return ordered;
}
