import { formatDouble } from '../../base/floats';
import type {
  SkiplistLink,
  SkiplistPicture,
  SummaryPicture,
  ValueEvent,
  ValuePicture,
} from '../../frames/value';
import type { Skiplist } from '../../structures/skiplist';
import { HEADER, NO_NODE, type SkiplistNode } from '../../structures/skiplist-nodes';
import { HashValue } from '../../values/hash';
import { SetValue } from '../../values/set';
import { StringValue } from '../../values/string';
import type { Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { SkiplistZset } from '../../values/zset-skiplist';

const WHOLE_LIST_LIMIT = 24;
const NODES_AROUND_FOCUS = 2;
const ELEMENTS_SHOWN = 24;

/** `position` is the rank on which to centre a long skiplist. */
export function pictureValue(value: Value, position = 1): ValuePicture {
  if (!(value instanceof ZsetValue && value.store instanceof SkiplistZset)) return summarise(value);
  return pictureSkiplist(value.store.list, ranksAround(position, WHOLE_LIST_LIMIT / 2));
}

/** The ranks that an event is about. */
export function ranksOf(event: ValueEvent): number[] {
  if (!('rank' in event)) return [];
  const path = 'path' in event ? event.path.flatMap((step) => [step.from, step.to ?? 0]) : [];
  return [...path, ...ranksAround(event.rank, NODES_AROUND_FOCUS)];
}

export function pictureSkiplist(list: Skiplist, focus: readonly number[]): SkiplistPicture {
  const { nodes, length } = list;
  const ranks = length <= WHOLE_LIST_LIMIT ? ranksAround(1, length) : focus;
  const shown = [...new Set(ranks)].filter((rank) => rank >= 1 && rank <= length).sort((a, b) => a - b);
  const linksOf = (node: SkiplistNode, rank: number, height: number): SkiplistLink[] =>
    Array.from({ length: height }, (_, level) => {
      const span = nodes.span(node, level);
      return { to: nodes.forward(node, level) === NO_NODE ? null : rank + span, span };
    });

  return {
    kind: 'skiplist',
    length,
    header: linksOf(HEADER, 0, list.levels),
    nodes: shown.map((rank) => {
      const node = nodeAt(list, rank);
      const links = linksOf(node, rank, nodes.height(node));
      return { rank, member: nodes.member(node), score: nodes.score(node), links };
    }),
    heights: list.heightCounts.slice(0, list.levels),
  };
}

function ranksAround(rank: number, radius: number): number[] {
  return Array.from({ length: 2 * radius + 1 }, (_, offset) => rank - radius + offset);
}

/** The list's own search would count as work, and would disturb an insert or a deletion that is under way. */
function nodeAt({ nodes, levels }: Skiplist, rank: number): SkiplistNode {
  let node = HEADER;
  let stepsLeft = rank;
  for (let level = levels - 1; level >= 0; level--) {
    while (nodes.forward(node, level) !== NO_NODE && nodes.span(node, level) <= stepsLeft) {
      stepsLeft -= nodes.span(node, level);
      node = nodes.forward(node, level);
    }
  }
  return node;
}

function summarise(value: Value): SummaryPicture {
  const elements: SummaryPicture['elements'] = [];
  const show = (element: SummaryPicture['elements'][number]): boolean =>
    elements.push(element) < ELEMENTS_SHOWN;
  if (value instanceof StringValue) show({ name: value.text });
  else if (value instanceof HashValue) value.forEach((name, text) => show({ name, value: text }));
  else if (value instanceof SetValue) value.forEach((name) => show({ name }));
  else if (value instanceof ZsetValue)
    value.forEach((name, score) => show({ name, value: formatDouble(score) }));

  const { type, encoding, length, bytes } = value;
  return { kind: 'summary', type, encoding, length, bytes, elements };
}
