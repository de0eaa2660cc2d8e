import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allocationSize } from '../base/memory';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { Boundary } from '../structures/boundary';
import type { Dict } from '../structures/dict';
import { Listpack } from '../structures/listpack';
import { Runtime } from '../structures/runtime';
import { sdsBytes } from '../structures/sds';
import { DEFAULT_HASH_SEED } from '../structures/siphash';
import { NO_NODE } from '../structures/skiplist-nodes';
import { dictOf } from './dict-of';
import { HashValue } from './hash';
import { SetValue } from './set';
import type { ValueContext } from './value';
import { ZsetValue } from './zset';
import { ListpackZset } from './zset-listpack';
import type { SkiplistZset } from './zset-skiplist';

const RUNS = { seed: 1, numRuns: 100 };
const LONGEST_PACKED = 64;

function contextWith(maxEntries: number): ValueContext {
  return {
    runtime: new Runtime({ random: new Random(1), work: new WorkCounter() }, DEFAULT_HASH_SEED),
    settings: {
      'hash-max-listpack-entries': maxEntries,
      'hash-max-listpack-value': LONGEST_PACKED,
      'set-max-intset-entries': maxEntries,
      'zset-max-listpack-entries': maxEntries,
      'zset-max-listpack-value': LONGEST_PACKED,
      'list-max-listpack-size': -2,
      'list-compress-depth': 0,
      'stream-node-max-entries': 100,
      'stream-node-max-bytes': 4096,
      'hll-sparse-max-bytes': 3000,
    },
  };
}

const maxEntries = fc.constantFrom(0, 5, 128);
const text = fc.oneof(
  { weight: 60, arbitrary: fc.integer({ min: -10, max: 20 }).map(String) },
  { weight: 1, arbitrary: fc.constantFrom('', '01', '__proto__', '\xff\0', 'x'.repeat(LONGEST_PACKED + 1)) },
);
const score = fc.constantFrom(-Infinity, -1, 0, 0.1, 1, 2, 2 ** 62, 1e300, Infinity);
const stepsOf = <Step>(step: fc.Arbitrary<Step>) => fc.array(step, { maxLength: 60, size: 'max' });

/** A dict, its bucket arrays, its entries and their strings. */
function recountTable(dict: Dict<unknown>, strings: string[]) {
  const bucketBytes = dict.tables.reduce((sum, table) => sum + 8 * table.size, 0);
  return 64 + bucketBytes + 32 * dict.size + strings.reduce((sum, each) => sum + sdsBytes(each.length), 0);
}

function recountListpack(items: string[]) {
  const listpack = new Listpack();
  items.forEach((item) => listpack.append(item));
  return allocationSize(listpack.toBytes().length);
}

function recountZset({ store }: ZsetValue, members: string[]) {
  if (store instanceof ListpackZset) return 16 + recountListpack(store.listpack.toArray());
  const { list, table } = store as SkiplistZset;
  let bytes = 16 + 16 + 32 + 640 + recountTable(table.dict, members);
  for (let node = list.first; node !== NO_NODE; node = list.nodes.forward(node, 0)) {
    bytes += allocationSize(24 + 16 * list.nodes.height(node));
  }
  return bytes;
}

test('a hash behaves as a map, and converts for good at either limit', () => {
  const steps = stepsOf(fc.tuple(text, fc.option(text, { freq: 3 })));
  const property = fc.property(maxEntries, steps, (limit, steps) => {
    const hash = new HashValue(contextWith(limit));
    const model = new Map<string, string>();
    let outgrown = false;
    for (const [field, value] of steps) {
      expect(hash.get(field)).toBe(model.get(field) ?? null);
      if (value === null) {
        expect(hash.delete(field)).toBe(model.delete(field));
      } else {
        expect(hash.set(field, value)).toBe(!model.has(field));
        model.set(field, value);
        outgrown ||= model.size > limit || Math.max(field.length, value.length) > LONGEST_PACKED;
      }
    }
    const items = [...model].flat();
    for (const each of [hash, hash.copy()]) {
      const found = new Map<string, string>();
      each.forEach((field, value) => found.set(field, value));
      expect([found, each.length]).toEqual([model, model.size]);
      expect(each.encoding).toBe(outgrown ? 'hashtable' : 'listpack');
      expect(each.bytes).toBe(16 + (outgrown ? recountTable(dictOf(each)!, items) : recountListpack(items)));
    }
    if (!outgrown) expect(hash.items()).toEqual(items);
  });
  fc.assert(property, RUNS);
});

test('a set behaves as one, and converts for good at its limit or a non-integer', () => {
  const property = fc.property(maxEntries, stepsOf(fc.tuple(fc.boolean(), text)), (limit, steps) => {
    const set = new SetValue(contextWith(limit));
    const model = new Set<string>();
    let outgrown = false;
    for (const [adding, member] of steps) {
      expect(set.has(member)).toBe(model.has(member));
      if (adding) {
        expect(set.add(member)).toBe(!model.has(member));
        model.add(member);
        outgrown ||= model.size > limit || String(Number(member)) !== member;
      } else {
        expect(set.delete(member)).toBe(model.delete(member));
      }
    }
    for (const each of [set, set.copy()]) {
      expect(each.members().sort()).toEqual([...model].sort());
      expect(each.encoding).toBe(outgrown ? 'hashtable' : 'intset');
      const storeBytes = outgrown
        ? recountTable(dictOf(each)!, [...model])
        : allocationSize(8 + 2 * model.size);
      expect(each.bytes).toBe(16 + storeBytes);
    }
  });
  fc.assert(property, RUNS);
});

type Scored = [member: string, score: number];

const inOrder = (model: Map<string, number>): Scored[] =>
  [...model].sort((a, b) => (a[1] < b[1] || (a[1] === b[1] && a[0] < b[0]) ? -1 : 1));

function collect(walk: (visit: (member: string, score: number) => unknown) => void) {
  const elements: Scored[] = [];
  walk((member, score) => elements.push([member, score]));
  return elements;
}

test('a sorted set keeps its order and ranks, and converts for good at either limit', () => {
  const steps = stepsOf(fc.tuple(text, fc.option(score, { freq: 3 })));
  const property = fc.property(maxEntries, steps, (limit, steps) => {
    const zset = new ZsetValue(contextWith(limit));
    const model = new Map<string, number>();
    let outgrown = false;
    for (const [member, score] of steps) {
      expect(zset.store.score(member)).toBe(model.get(member) ?? null);
      if (score === null) {
        expect(zset.delete(member)).toBe(model.delete(member));
      } else {
        if (model.has(member)) zset.store.rescore(member, score);
        else zset.insert(member, score);
        model.set(member, score);
        outgrown ||= model.size > limit || member.length > LONGEST_PACKED;
      }
    }
    const sorted = inOrder(model);
    for (const each of [zset, zset.copy()]) {
      expect(collect((visit) => each.forEach(visit))).toEqual(sorted);
      expect(sorted.map(([member]) => each.store.rank(member))).toEqual([...sorted.keys()]);
      expect(each.encoding).toBe(outgrown ? 'skiplist' : 'listpack');
      expect(each.bytes).toBe(recountZset(each, [...model.keys()]));
    }
  });
  fc.assert(property, RUNS);
});

test('a range of scores is walked, counted and deleted as a filter would select it', () => {
  const end = fc.record({ score, included: fc.boolean() });
  const page = fc.tuple(fc.nat(3), fc.integer({ min: -1, max: 4 }));
  const elements = stepsOf(fc.tuple(text, score));
  const property = fc.property(maxEntries, elements, end, end, page, (limit, elements, min, max, page) => {
    const zset = new ZsetValue(contextWith(limit));
    const model = new Map(elements);
    model.forEach((score, member) => zset.insert(member, score));
    const range = {
      min: Boundary.atScore(min.score, !min.included),
      max: Boundary.atScore(max.score, max.included),
    };
    const isInside = ([, score]: Scored) =>
      (min.included ? score >= min.score : score > min.score) &&
      (max.included ? score <= max.score : score < max.score);
    const inside = inOrder(model).filter(isInside);
    const outside = inOrder(model).filter((element) => !isInside(element));

    const [offset, count] = page;
    for (const reverse of [false, true]) {
      const expected = (reverse ? [...inside].reverse() : inside).slice(
        offset,
        count < 0 ? undefined : offset + count,
      );
      expect(collect((visit) => zset.forEachInRange(range, reverse, visit, offset, count))).toEqual(expected);
    }
    expect(zset.store.count(range)).toBe(inside.length);
    expect(zset.store.deleteRange(range)).toBe(inside.length);
    expect(collect((visit) => zset.forEach(visit))).toEqual(outside);
    expect(zset.bytes).toBe(
      recountZset(
        zset,
        outside.map(([member]) => member),
      ),
    );
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});
