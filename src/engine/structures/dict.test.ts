import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allocationSize, ByteCounter } from '../base/memory';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { Dict } from './dict';
import { fairRandomEntry, randomEntry, sampleEntries } from './dict-sampling';
import { scanStep } from './dict-scan';
import { Runtime } from './runtime';
import { DEFAULT_HASH_SEED } from './siphash';

function createDict(keyCount = 0) {
  const memory = new ByteCounter();
  const runtime = new Runtime({ random: new Random(1), work: new WorkCounter() }, DEFAULT_HASH_SEED);
  const dict = new Dict(runtime, { memory, owner: null });
  for (let number = 0; number < keyCount; number++) dict.add(`key:${number}`, number);
  return { dict, memory };
}

const sizes = (dict) => dict.tables.map((table) => table.size);

test('behaves as a map through growing and shrinking, and counts its bytes', () => {
  const key = fc.nat(80).map((number) => `k${number}`);
  const operation = fc.tuple(fc.constantFrom('add', 'add', 'find', 'delete', 'drain', 'shrink'), key);
  const property = fc.property(fc.array(operation, { minLength: 100, maxLength: 400 }), (operations) => {
    const { dict, memory } = createDict();
    const model = new Map();
    for (const [index, [name, key]] of operations.entries()) {
      if (name === 'add') {
        expect(dict.add(key, index)?.value).toBe(model.get(key));
        if (!model.has(key)) model.set(key, index);
      } else if (name === 'find') {
        expect(dict.find(key)?.value).toBe(model.get(key));
      } else if (name === 'shrink') {
        dict.shrinkIfSparse();
      } else {
        const doomed = name === 'drain' && index % 8 === 0 ? [...model.keys()].slice(1) : [key];
        for (const each of doomed) expect(dict.delete(each) !== null).toBe(model.delete(each));
      }
    }
    const entries = [];
    dict.forEach(({ key, value }) => entries.push([key, value]));
    expect(entries).toHaveLength(model.size);
    expect(new Map(entries)).toEqual(model);
    const tableBytes = sizes(dict).reduce((sum, size) => sum + (size && allocationSize(8 * size)), 0);
    expect(memory.bytes).toBe(32 * model.size + tableBytes);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the fifth key starts a rehash from 4 to 8 buckets, which reads alone finish', () => {
  expect(sizes(createDict(4).dict)).toEqual([4]);
  const { dict } = createDict(5);
  expect(sizes(dict)).toEqual([4, 8]);
  for (let read = 0; read < 4; read++) dict.find('missing');
  expect(sizes(dict)).toEqual([8]);
});

test('1,024 buckets stay at 103 keys and shrink to 128 at 102', () => {
  const { dict } = createDict(600);
  for (let number = 103; number < 600; number++) dict.delete(`key:${number}`);
  dict.shrinkIfSparse();
  expect(sizes(dict)).toEqual([1024]);
  dict.delete('key:0');
  dict.shrinkIfSparse();
  expect(sizes(dict)).toEqual([1024, 128]);
});

test('a scan returns every key that is there throughout, however the table resizes', () => {
  const seen = { growing: 0, shrinking: 0, duplicates: 0 };
  const change = fc.record({ extraKeys: fc.constantFrom(0, 0, 5, 40, 300), steps: fc.nat(30) });
  const property = fc.property(
    fc.integer({ min: 1, max: 30 }),
    fc.array(change, { minLength: 8 }),
    (kept, changes) => {
      const { dict } = createDict(kept);
      const entries = [];
      let extra = 0;
      let cursor = 0;
      for (let call = 0; call === 0 || cursor !== 0; call++) {
        const { extraKeys, steps } = changes[Math.min(call, changes.length - 1)];
        while (extra < extraKeys) dict.add(`extra:${extra++}`, 0);
        while (extra > extraKeys) dict.delete(`extra:${--extra}`);
        dict.shrinkIfSparse();
        dict.rehash(steps, 'cron');
        if (dict.target !== null) seen[dict.target.size > dict.table.size ? 'growing' : 'shrinking']++;
        cursor = scanStep(dict, cursor, entries);
      }
      const keys = entries.map(({ key }) => key).filter((key) => key.startsWith('key:'));
      expect(new Set(keys).size).toBe(kept);
      seen.duplicates += keys.length - kept;
    },
  );
  fc.assert(property, { seed: 2, numRuns: 200 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});

test.each([randomEntry, fairRandomEntry, (dict) => sampleEntries(dict, 5)[0]])(
  'random picks reach nearly every key, in both tables (%#)',
  (pick) => {
    const picked = new Set();
    const { dict } = createDict(70);
    dict.forEach(() => {
      // Iterating pauses the rehash, so that both tables stay in use.
      for (let draw = 0; draw < 3000; draw++) picked.add(pick(dict).key);
      return false;
    });
    expect(dict.target).not.toBeNull();
    expect(picked.size).toBeGreaterThanOrEqual(60);
  },
);
