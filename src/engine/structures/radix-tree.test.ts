import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteCounter } from '../base/memory';
import { type RadixNode, RadixTree } from './radix-tree';

type Item = { key: string };

const keys = fc.string({ unit: fc.constantFrom('\0', 'a', 'b', '\xff'), maxLength: 5 });
const changes = fc.array(fc.tuple(fc.boolean(), keys), { maxLength: 80, size: 'max' });

function build(steps: [boolean, string][]) {
  const memory = new ByteCounter();
  const tree = new RadixTree<Item>(memory);
  const model = new Set<string>();
  for (const [index, [adds, key]] of steps.entries()) {
    const earlierKey = steps[index >> 1][1];
    if (adds) {
      tree.set(key, { key });
      model.add(key);
    } else expect(tree.delete(earlierKey) !== null).toBe(model.delete(earlierKey));
  }
  return { tree, memory, sorted: [...model].sort() };
}

const nodesOf = (node: RadixNode<Item>): RadixNode<Item>[] => [node, ...node.children.flatMap(nodesOf)];

test('finds and walks from any key as a sorted array does', () => {
  fc.assert(
    fc.property(changes, keys, (steps, from) => {
      const { tree, sorted } = build(steps);
      const walked = (reverse: boolean) => {
        const found: string[] = [];
        tree.walk(from, reverse, ({ key }) => found.push(key));
        return found;
      };
      expect(tree.items().map(({ key }) => key)).toEqual(sorted);
      expect(walked(false)).toEqual(sorted.filter((key) => key >= from));
      expect(walked(true)).toEqual(sorted.filter((key) => key <= from).reverse());
      expect(tree.get(from) !== null).toBe(sorted.includes(from));
      expect([tree.size, tree.first()?.key, tree.last()?.key]).toEqual([
        sorted.length,
        sorted[0],
        sorted.at(-1),
      ]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('stays fully compressed, and counts its nodes and bytes', () => {
  fc.assert(
    fc.property(changes, (steps) => {
      const { tree, memory, sorted } = build(steps);
      const nodes = nodesOf(tree.root);
      expect(tree.root).toEqual(build(sorted.map((key) => [true, key])).tree.root);
      expect(nodes.some(({ isRun, children: [child] }) => isRun && child.isRun && !child.item)).toBe(false);
      expect(tree.nodeCount).toBe(nodes.length);
      expect(memory.bytes).toBe(nodes.reduce((sum, node) => sum + node.allocatedBytes, 32));
      tree.release();
      expect(memory.bytes).toBe(0);
    }),
    { seed: 2, numRuns: 200 },
  );
});
