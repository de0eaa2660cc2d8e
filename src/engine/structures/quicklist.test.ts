import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { Quicklist } from './quicklist';
import { Runtime } from './runtime';
import { DEFAULT_HASH_SEED } from './siphash';

const element = fc.oneof(
  fc.nat(9).map(String),
  fc.constantFrom(30, 200, 3000).map((length) => 'x'.repeat(length)),
);
const operation = fc.record({
  name: fc.constantFrom(
    'push',
    'push',
    'push',
    'insert',
    'insert',
    'replace',
    'pop',
    'deleteRange',
    'deleteEqual',
  ),
  end: fc.constantFrom('left', 'right'),
  place: fc.nat(),
  count: fc.integer({ min: 1, max: 4 }),
  element,
});

function apply(list, model, { name, end, place, count, element }) {
  const index = place % model.length;
  if (name === 'push' || model.length === 0) {
    list.push(end, element);
    model.splice(end === 'left' ? 0 : model.length, 0, element);
  } else if (name === 'insert') {
    list.insert(index, end, element);
    model.splice(end === 'left' ? index : index + 1, 0, element);
  } else if (name === 'replace') {
    list.replace(index, (model[index] = element));
  } else if (name === 'pop') {
    expect(list.pop(end)).toBe(end === 'left' ? model.shift() : model.pop());
  } else if (name === 'deleteRange') {
    list.deleteRange(index, model.splice(index, count).length);
  } else {
    const matches = [...model.keys()].filter((at) => model[at] === element);
    const doomed = end === 'left' ? matches.slice(0, count) : matches.slice(-count);
    for (const at of doomed.reverse()) model.splice(at, 1);
    expect(list.deleteEqual(element, end === 'right', count)).toBe(doomed.length);
  }
}

test('behaves as an array, keeps its totals, and compresses only its middle', () => {
  let compressed = 0;
  const shape = fc.tuple(fc.constantFrom(1, 3, 8, -1, -2), fc.nat(2), fc.constantFrom(100, 2 ** 30));
  const property = fc.property(
    shape,
    fc.array(operation, { minLength: 80, maxLength: 200 }),
    ([fill, depth, plain], operations) => {
      const runtime = new Runtime({ random: new Random(1), work: new WorkCounter() }, DEFAULT_HASH_SEED);
      runtime.plainNodeThreshold = plain;
      const list = new Quicklist(runtime, fill, depth);
      const model = [];
      for (const each of operations) apply(list, model, each);

      expect(list.slice(0, list.length)).toEqual(model);
      expect(list.copy().slice(model.length - 1, model.length, true)).toEqual(model.toReversed());
      const nodes = [];
      for (let node = list.head; node !== null; node = node.next) nodes.push(node);
      expect(list.nodeCount).toBe(nodes.length);
      expect(list.bytes).toBe(nodes.reduce((sum, node) => sum + 48 + node.contentBytes, 48));
      nodes.forEach((node, index) => {
        const isInMiddle = depth > 0 && Math.min(index, nodes.length - 1 - index) >= depth;
        if (!isInMiddle || node.byteLength > 200) expect(node.isCompressed).toBe(isInMiddle);
        if (node.isCompressed) compressed++;
      });
    },
  );
  fc.assert(property, { seed: 4, numRuns: 80 });
  expect(compressed).toBeGreaterThan(0);
});
