import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteCounter } from '../base/memory';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { Boundary } from './boundary';
import { Runtime } from './runtime';
import { DEFAULT_HASH_SEED } from './siphash';
import { Skiplist } from './skiplist';
import { HEADER, NO_NODE } from './skiplist-nodes';

function createSkiplist(seed) {
  const runtime = new Runtime({ random: new Random(seed), work: new WorkCounter() }, DEFAULT_HASH_SEED);
  return new Skiplist(runtime, new ByteCounter(), null);
}

/** Each level must link exactly the nodes that are tall enough, with spans that are their distances. */
function expectLinks(list, order) {
  const { nodes } = list;
  for (let level = 0; level < list.levels; level++) {
    let previous = HEADER;
    for (const node of order.filter((each) => nodes.height(each) > level)) {
      expect(nodes.forward(previous, level)).toBe(node);
      expect(nodes.span(previous, level)).toBe(order.indexOf(node) - order.indexOf(previous));
      previous = node;
    }
    expect(nodes.forward(previous, level)).toBe(NO_NODE);
  }
  expect(order.map((node) => nodes.backward(node))).toEqual([NO_NODE, ...order].slice(0, -1));
  expect(list.tail).toBe(order.at(-1) ?? NO_NODE);
}

test('keeps the order, ranks and spans of a sorted array', () => {
  const operation = fc.tuple(fc.constantFrom('put', 'put', 'put', 'delete', 'cut'), fc.nat(60), fc.nat(20));
  const property = fc.property(
    fc.nat(),
    fc.array(operation, { minLength: 50, maxLength: 250 }),
    (seed, operations) => {
      const list = createSkiplist(seed);
      const model = new Map();
      for (const [name, number, score] of operations) {
        const member = `m${number}`;
        const old = model.get(member);
        if (name === 'put') {
          model.set(member, {
            member,
            score,
            node: old ? list.updateScore(old.node, score) : list.insert(score, member),
          });
        } else if (name === 'delete' && old) {
          list.delete(old.node);
          model.delete(member);
        } else if (name === 'cut') {
          list.deleteFrom(Boundary.atScore(score, false), (node) => list.nodes.score(node) === score);
          for (const each of model.values()) if (each.score === score) model.delete(each.member);
        }
      }
      const sorted = [...model.values()].sort((a, b) => a.score - b.score || (a.member < b.member ? -1 : 1));
      expect(list.length).toBe(sorted.length);
      expectLinks(
        list,
        sorted.map(({ node }) => node),
      );
      sorted.forEach(({ node, score }, index) => {
        expect(list.rankOf(node)).toBe(index + 1);
        expect(list.lastBefore(Boundary.afterFirst(index + 1), 'by-rank')).toBe(node);
        const atOrBelow = sorted.filter((other) => other.score <= score).length;
        expect(list.countBefore(Boundary.atScore(score, true), 'range-end')).toBe(atOrBelow);
      });
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
});

test('each level has about a quarter of the nodes of the one below', () => {
  const list = createSkiplist(4);
  for (let number = 0; number < 40_000; number++) list.insert(number, `m${number}`);
  const [one, two, three] = list.heightCounts.map((count) => count / list.length);
  expect(one).toBeCloseTo(3 / 4, 1.7);
  expect(two).toBeCloseTo(3 / 16, 1.7);
  expect(three).toBeCloseTo(3 / 64, 2);
});
