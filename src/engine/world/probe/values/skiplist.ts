import type { SkiplistLink, SkiplistPicture, ValueEvent } from '../../../frames/value';
import type { Skiplist } from '../../../structures/skiplist';
import { HEADER, NO_NODE, type SkiplistNode } from '../../../structures/skiplist-nodes';
import type { Value } from '../../../values/value';
import { ZsetValue } from '../../../values/zset';
import { SkiplistZset } from '../../../values/zset-skiplist';
import type { Reel } from '../reel';
import type { LensMaker } from './encoding';

const WHOLE_LIST_LIMIT = 24;
const WINDOW_RADIUS = 12;
const NODES_AROUND_SEARCH = 3;

export const skiplistLens: LensMaker = (value) => {
  if (!(value instanceof ZsetValue && value.store instanceof SkiplistZset)) return null;
  const { list } = value.store;
  return { picture: (position) => pictureSkiplist(list, position) };
};

/** A short list whole. Of a long one, the nodes around `position`, those whose links pass over it, and `ranks`. */
function pictureSkiplist(list: Skiplist, position: number, ranks?: number[]): SkiplistPicture {
  const { nodes, length } = list;
  const centre = Math.max(1, Math.min(position, length));
  const window = ranksAround(centre, ranks ? NODES_AROUND_SEARCH : WINDOW_RADIUS);
  const wanted =
    length <= WHOLE_LIST_LIMIT
      ? ranksAround(1, length)
      : [...window, ...descend(list, centre).turns, ...(ranks ?? [])];
  const shown = [...new Set(wanted)].filter((rank) => rank >= 1 && rank <= length).sort((a, b) => a - b);
  const linksOf = (node: SkiplistNode, rank: number, height: number): SkiplistLink[] =>
    Array.from({ length: height }, (_, level) => {
      const span = nodes.span(node, level);
      return { to: nodes.forward(node, level) === NO_NODE ? null : rank + span, span };
    });

  return {
    kind: 'skiplist',
    length,
    bytes: (list.owner as Value).bytes,
    position: centre,
    header: linksOf(HEADER, 0, list.levels),
    nodes: shown.map((rank) => {
      const { node } = descend(list, rank);
      const links = linksOf(node, rank, nodes.height(node));
      return { rank, member: nodes.member(node), score: nodes.score(node), links };
    }),
    heights: list.heightCounts.slice(0, list.levels),
  };
}

function ranksAround(rank: number, radius: number): number[] {
  return Array.from({ length: 2 * radius + 1 }, (_, offset) => rank - radius + offset);
}

/**
 * The node of a rank, and both ends of the link that passes over it on each level. The list's own search
 * would count as work, and would disturb an insert or a deletion that is under way.
 */
function descend({ nodes, levels }: Skiplist, rank: number): { node: SkiplistNode; turns: number[] } {
  const turns: number[] = [];
  let node = HEADER;
  let reached = 0;
  for (let level = levels - 1; level >= 0; level--) {
    while (nodes.forward(node, level) !== NO_NODE && reached + nodes.span(node, level) <= rank) {
      reached += nodes.span(node, level);
      node = nodes.forward(node, level);
    }
    turns.push(reached);
    if (nodes.forward(node, level) !== NO_NODE) turns.push(reached + nodes.span(node, level));
  }
  return { node, turns };
}

/** A skiplist reports a whole search at once. This turns it into a frame for each comparison. */
export class SkiplistRecorder {
  /** The list as the latest search saw it, if that search was recorded. */
  private searched: SkiplistPicture | null = null;

  constructor(private readonly reel: Reel) {}

  record(list: Skiplist, event: ValueEvent): void {
    if (!('rank' in event)) return;
    const { reel, searched } = this;
    const owner = list.owner as Value;
    this.searched = null;

    if (event.kind === 'found') {
      const { goal, path } = event;
      if (!reel.admits('value', event.kind, path.length + 1)) return;
      const ranks = path.flatMap((step) => [step.from, step.to ?? 0]);
      this.searched = pictureSkiplist(list, event.rank, ranks);
      for (let length = 1; length <= path.length; length++) {
        reel.add('value', owner, { kind: 'search', goal, path: path.slice(0, length) }, this.searched);
      }
      reel.add('value', owner, event, this.searched);
      return;
    }

    // A search that was shown is always followed by what it was for, even if it used up the cap.
    if (searched === null && !reel.admits('value', event.kind)) return;
    if (searched !== null && event.kind === 'insert') {
      reel.add('value', owner, { ...event, kind: 'draw' }, searched);
    }
    const shift = event.kind === 'insert' ? 1 : event.kind === 'delete' ? -1 : 0;
    const ranks = (searched?.nodes ?? []).map(({ rank }) => (rank >= event.rank ? rank + shift : rank));
    const picture = pictureSkiplist(list, event.rank, ranks);
    if (searched !== null) noteFormerSpans(picture, searched, event.rank);
    reel.add('value', owner, event, picture);
  }
}

/** Only nodes before the change can have a link that it touched, and they have kept their ranks. */
function noteFormerSpans(after: SkiplistPicture, before: SkiplistPicture, changedRank: number): void {
  for (const { rank, links } of [{ rank: 0, links: after.header }, ...after.nodes]) {
    if (rank >= changedRank) return;
    const former = rank === 0 ? before.header : before.nodes.find((node) => node.rank === rank)?.links;
    links.forEach((link, level) => {
      const span = former?.at(level)?.span;
      if (span !== undefined && span !== link.span) link.formerSpan = span;
    });
  }
}
