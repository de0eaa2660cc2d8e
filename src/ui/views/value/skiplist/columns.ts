import type { SkiplistNodePicture, SkiplistPicture } from '../../../../engine/frames/value';
import { formatNumber } from '../../../i18n';
import { keyLabel } from '../../kit/labels';
import { BOX_FONT, clamp, LABEL_FONT, textWidth } from '../diagram/shapes';
import { scoreText } from './search';

/** One tower. The header has no node, and rank 0. */
export interface Column {
  node: SkiplistNodePicture | null;
  rank: number;
  x: number;
  width: number;
  /** A node that there is no room to label is drawn as a slim tower. */
  labelled: boolean;
  /** How many nodes between this one and the next column are not drawn. */
  hiddenAfter: number;
  /** The room up to the next column. */
  space: number;
}

const SLIM_WIDTH = 7;
const SLIM_SPACE = 9;
const LINK_SPACE = 16;
const WIDEST_EXTRA_SPACE = 44;
const NARROWEST_LABELLED = 36;
const LONGEST_LABEL = 12;
const PADDING = 8;
/** In a crowded picture, labelled nodes get this share of the width before slim ones get any. */
const LABELLED_SHARE = 0.55;

export function gapText(hidden: number): string {
  return `+${formatNumber(hidden)}`;
}

/** Wide enough for every label if all nodes then fit, and never too narrow for a span or a rank. */
function labelledWidth({ nodes, length }: SkiplistPicture, room: number): number {
  const labels = nodes.flatMap((node) => [keyLabel(node.member, LONGEST_LABEL), scoreText(node.score)]);
  const widthAt = (fontSize: number): number =>
    Math.max(...labels.map((label) => textWidth(label, fontSize)));
  const roomy = Math.max(widthAt(BOX_FONT) + PADDING, 52);
  const tight = Math.min(widthAt(LABEL_FONT) + 4, Math.max(room / 10, 58));
  const narrowest = Math.max(NARROWEST_LABELLED, textWidth(`#${formatNumber(length)}`), tight);
  const share = room / (nodes.length + 1) - LINK_SPACE;
  return Math.max(Math.ceil(narrowest), Math.floor(Math.min(roomy, share)));
}

function arrange(picture: SkiplistPicture, sizes: Map<number, boolean>, fullWidth: number): Column[] {
  const shown = [null, ...picture.nodes.filter((node) => sizes.has(node.rank))];
  return shown.map((node, index) => {
    const rank = node?.rank ?? 0;
    const next = shown.at(index + 1);
    const labelled = node === null || sizes.get(rank) === true;
    const nextIsLabelled = !next || sizes.get(next.rank) === true;
    const hiddenAfter = (next?.rank ?? picture.length + 1) - rank - 1;
    const gapSpace = hiddenAfter > 0 ? textWidth(gapText(hiddenAfter)) + PADDING : 0;
    const space = labelled && nextIsLabelled ? Math.max(LINK_SPACE, gapSpace) : SLIM_SPACE;
    const width = node === null ? Math.min(fullWidth, 50) : labelled ? fullWidth : SLIM_WIDTH;
    return { node, rank, x: 0, width, labelled, hiddenAfter, space };
  });
}

function widthOf(columns: Column[]): number {
  return columns.reduce((sum, column) => sum + column.width + column.space, 0);
}

/**
 * Shares `room` among the nodes. Those nearest to `focus` are labelled, those of the rest that matter are
 * slim, and any others are left to a gap. The nodes in `focus` itself are labelled whatever the room.
 */
export function placeColumns(
  picture: SkiplistPicture,
  focus: number[],
  matters: (rank: number) => boolean,
  { left, room }: { left: number; room: number },
): Column[] {
  const { nodes } = picture;
  const fullWidth = labelledWidth(picture, room);
  const anchors = focus.map((rank) => nodes.findIndex((node) => node.rank === rank));
  const byDistance = nodes
    .map(({ rank }, index) => ({ rank, distance: Math.min(...anchors.map((at) => Math.abs(at - index))) }))
    .sort((a, b) => a.distance - b.distance);

  const sizes = new Map(focus.map((rank) => [rank, true]));
  const grant = (labelled: boolean, limit: number): void => {
    for (const { rank } of byDistance) {
      if (sizes.get(rank) === true || sizes.get(rank) === labelled || !(labelled || matters(rank))) continue;
      if (widthOf(arrange(picture, new Map(sizes).set(rank, labelled), fullWidth)) > limit) return;
      sizes.set(rank, labelled);
    }
  };
  grant(true, Math.max(room * LABELLED_SHARE, Math.min(room * 0.8, 280)));
  grant(false, room);
  grant(true, room);

  const columns = arrange(picture, sizes, fullWidth);
  // On a phone even the nodes in focus may not fit with their gaps counted, so the last counts give way.
  for (const column of columns.toReversed()) {
    if (widthOf(columns) > room) column.space = Math.min(column.space, LINK_SPACE);
  }
  const extra = clamp((room - widthOf(columns)) / columns.length, 0, WIDEST_EXTRA_SPACE);
  let x = left;
  for (const column of columns) {
    column.x = x;
    column.space += extra;
    x += column.width + column.space;
  }
  return columns;
}
