import type { StreamPicture } from '../../../../engine/frames/stream';
import type { ValueEvent } from '../../../../engine/frames/value';
import type { Size } from '../../definition';
import { clamp, type Drawing, mergeShapes } from '../diagram/shapes';
import { layOutEntries } from './entries';
import { layOutGroups } from './groups';
import { ROW } from './scene';
import { layOutTree } from './tree';
import type { Words } from './words';

const SIDE_BY_SIDE_FROM = 760;
const TREE_SHARE = 0.58;
const GUTTER = 20;
/** The listpack with its labels, and the tree's caption. */
const FIXED_HEIGHT = 116;
const FEWEST_ROWS = 3;
const MOST_ROWS = 9;

/** The tree with the groups beside it, and the listpack below them. Without the width, the groups come last. */
export function layOutStream(
  picture: StreamPicture,
  event: ValueEvent | null,
  size: Size,
  words: Words,
): Drawing {
  const { width } = size;
  const scene = { picture, event: event?.kind === 'stream' ? event : null, words };
  const hasGroups = picture.groupCount > 0;
  const isBeside = hasGroups && width >= SIDE_BY_SIDE_FROM;
  const fitting = clamp(Math.floor((size.height - FIXED_HEIGHT) / ROW), FEWEST_ROWS, MOST_ROWS);
  const rows = hasGroups && !isBeside ? FEWEST_ROWS : fitting;

  const treeWidth = isBeside ? width * TREE_SHARE : width;
  const tree = layOutTree(scene, { x: 0, y: 0, width: treeWidth }, rows);
  const parts = [tree];
  let y = tree.height;
  if (isBeside) {
    const groups = layOutGroups(
      scene,
      { x: treeWidth + GUTTER, y: 0, width: width - treeWidth - GUTTER },
      rows,
    );
    parts.push(groups);
    y = Math.max(y, groups.height);
  }
  if (picture.open) {
    y += clamp(size.height - y - FIXED_HEIGHT, 0, GUTTER);
    const entries = layOutEntries(scene, picture.open, { x: 0, y, width });
    parts.push(entries);
    y += entries.height;
  }
  if (hasGroups && !isBeside) {
    const groups = layOutGroups(scene, { x: 0, y, width }, rows);
    parts.push(groups);
    y += groups.height;
  }
  return { ...mergeShapes(...parts), width, height: y };
}
