import type {
  QuicklistEvent,
  QuicklistNodePicture,
  QuicklistPicture,
  QuicklistStep,
} from '../../../frames/quicklist';
import type { QuicklistNode } from '../../../structures/quicklist-node';
import { isList } from '../../../values/is-list';
import type { ListValue } from '../../../values/list';
import type { Reel } from '../reel';
import { type LensMaker, outlineOf } from './encoding';

const NODES_EACH_SIDE = 8;
const ELEMENTS_AT_AN_END = 6;
const ELEMENTS_EACH_SIDE = 3;
/** A list's only node is pictured whole up to this length. */
const SHORT_LIST = 24;
/** A long command shows its first steps, then only those that change the chain of nodes, then its result. */
const ROUTINE_STEPS_SHOWN = 5;
const STEPS_SHOWN = 12;

interface Placed {
  node: QuicklistNode;
  number: number;
  start: number;
}

function pictureNode({ node, number, start }: Placed, focus: number): QuicklistNodePicture {
  const { serial, length, byteLength, compressed } = node;
  const run = (first: number, count: number): number[] =>
    Array.from({ length: count }, (_, at) => first + at);
  const isShortList = node.previous === null && node.next === null && length <= SHORT_LIST;
  const offsets = new Set([
    ...run(0, isShortList ? length : ELEMENTS_AT_AN_END),
    ...run(focus - start - ELEMENTS_EACH_SIDE, 2 * ELEMENTS_EACH_SIDE + 1),
    ...run(length - ELEMENTS_AT_AN_END, ELEMENTS_AT_AN_END),
  ]);
  const elements = [...offsets]
    .filter((offset) => compressed === null && offset >= 0 && offset < length)
    .sort((a, b) => a - b)
    .map((offset) => ({ index: start + offset, text: node.read().get(node.read().seek(offset)) }));
  return { serial, number, start, length, byteLength, compressedBytes: compressed?.length ?? null, elements };
}

function nodesAround({ store }: ListValue, index: number): Placed[] {
  const { head, tail, nodeCount, length } = store;
  if (head === null || tail === null) return [];
  const { node, offset, skippedNodes, fromHead } = store.locate(index);
  const placed = [
    { node, number: fromHead ? skippedNodes + 1 : nodeCount - skippedNodes, start: index - offset },
  ];
  for (let step = 0; step < NODES_EACH_SIDE; step++) {
    const [first, last] = [placed[0], placed.at(-1)!];
    const [{ previous }, { next }] = [first.node, last.node];
    if (previous)
      placed.unshift({ node: previous, number: first.number - 1, start: first.start - previous.length });
    if (next) placed.push({ node: next, number: last.number + 1, start: last.start + last.node.length });
  }
  if (placed[0].node !== head) placed.unshift({ node: head, number: 1, start: 0 });
  if (placed.at(-1)!.node !== tail)
    placed.push({ node: tail, number: nodeCount, start: length - tail.length });
  return placed;
}

function pictureQuicklist(list: ListValue, wanted: number): QuicklistPicture {
  const { length, nodeCount, fill, maxNodeBytes, compressDepth } = list.store;
  const position = Math.max(1, Math.min(wanted, length));
  return {
    kind: 'quicklist',
    ...outlineOf(list),
    position,
    nodeCount,
    nodes: nodesAround(list, position - 1).map((placed) => pictureNode(placed, position - 1)),
    fill,
    maxNodeBytes,
    maxNodeLength: fill < 0 ? null : Math.max(fill, 1),
    compressDepth,
  };
}

export const quicklistLens: LensMaker = (value) =>
  isList(value) ? { picture: (position) => pictureQuicklist(value, position) } : null;

function changesChain(step: QuicklistStep): boolean {
  if (step.what === 'push') return step.isNewNode;
  return 'freedNodes' in step ? step.freedNodes > 0 : step.what === 'split' || step.what === 'merge';
}

/** Turns the steps that lists report during one command into frames. */
export class QuicklistRecorder {
  private readonly tallies = new Map<ListValue, { shown: number; untold: number; index: number }>();

  constructor(private readonly reel: Reel) {}

  record(list: ListValue, event: QuicklistEvent): void {
    const tally = this.tallies.get(list) ?? { shown: 0, untold: 0, index: 0 };
    this.tallies.set(list, tally);
    tally.index = event.index;
    if (tally.shown >= (changesChain(event) ? STEPS_SHOWN : ROUTINE_STEPS_SHOWN)) {
      tally.untold++;
      return;
    }
    tally.shown++;
    this.add(list, event);
  }

  finish(): void {
    for (const [list, { untold, index }] of this.tallies) {
      if (untold > 0) this.add(list, { kind: 'quicklist', what: 'more', count: untold, index });
    }
  }

  private add(list: ListValue, event: QuicklistEvent): void {
    if (this.reel.admits('value', event.kind)) {
      this.reel.add('value', list, event, pictureQuicklist(list, event.index + 1));
    }
  }
}
