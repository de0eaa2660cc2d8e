import type { SkiplistLink, SkiplistPicture, ValueEvent } from '../../../../engine/frames/value';
import { formatNumber } from '../../../i18n/format';
import type { Size } from '../../definition';
import { columnsIn, keyLabel, truncate } from '../../kit/labels';
import {
  type Box,
  BOX_FONT,
  clamp,
  type Drawing,
  type Label,
  LABEL_FONT,
  type Line,
  mergeShapes,
  type Shapes,
  textWidth,
} from '../diagram/shapes';
import { type Column, gapText, placeColumns } from './columns';
import { CHART_WIDTH, hasChart, levelChart } from './levels';
import { type Marks, marksOf } from './marks';
import { nodeAt, scoreText } from './search';
import type { Words } from './words';

const AXIS_WIDTH = 26;
const END_WIDTH = 34;
const BASE_HEIGHT = 40;
const RANK_HEIGHT = 22;
const LOWEST_PITCH = 17;
const HIGHEST_PITCH = 64;

interface Grid {
  picture: SkiplistPicture;
  columns: Column[];
  marks: Marks;
  words: Words;
  cellHeight: number;
  pitch: number;
  /** The top of the row of members, and the left of the column of NULLs. */
  baseY: number;
  endX: number;
}

function middleOf({ baseY, pitch, cellHeight }: Grid, level: number): number {
  return baseY - 4 - level * pitch - cellHeight / 2;
}

function idOf({ node }: Column): string {
  return node ? `node ${node.member}` : 'header';
}

function linksOf({ picture }: Grid, { node }: Column): SkiplistLink[] {
  return node?.links ?? picture.header;
}

function spanText({ span, formerSpan }: SkiplistLink, width: number, fontSize: number): string {
  if (formerSpan === undefined) return String(span);
  const texts = [`${formerSpan}→${span}`, `${span > formerSpan ? '↑' : '↓'}${span}`];
  return texts.find((text) => textWidth(text, fontSize) <= width - 2) ?? String(span);
}

/** A node's levels, each showing its span, above its member and score. */
function tower(grid: Grid, column: Column): Partial<Shapes> {
  const { picture, marks, words, cellHeight, baseY } = grid;
  const { node, rank, x, width, labelled } = column;
  const id = idOf(column);
  const resting = node ? 'rest' : undefined;
  const fontSize = cellHeight < 22 || picture.length > 9999 ? LABEL_FONT : BOX_FONT;
  const cells = linksOf(grid, column).map((link, level): Box => ({
    id: `${id} L${level}`,
    x,
    y: middleOf(grid, level) - cellHeight / 2,
    width,
    height: cellHeight,
    text: labelled ? spanText(link, width, fontSize) : '',
    fontSize,
    meaning: marks.cell(rank, level, link.to ?? Infinity) ?? resting,
    tip: words.linkTip(node, level, link, nodeAt(picture, link.to)),
  }));
  const base: Box = { id, x, y: baseY, width, height: BASE_HEIGHT, meaning: marks.node(rank) ?? resting };
  if (node === null) {
    const text = textWidth(words.header) < width - 2 ? words.header : 'head';
    return { boxes: [...cells, { ...base, text, fontSize: LABEL_FONT, tip: words.headerTip }] };
  }
  const tip = words.nodeTip(node);
  if (!labelled) return { boxes: [...cells, { ...base, tip }] };
  const nameSize = textWidth(keyLabel(node.member, 16), BOX_FONT) > width - 4 ? LABEL_FONT : BOX_FONT;
  const text = keyLabel(node.member, columnsIn(width - 2, nameSize));
  const detail = truncate(scoreText(node.score), columnsIn(width - 2, LABEL_FONT));
  const y = baseY + BASE_HEIGHT + RANK_HEIGHT / 2;
  return {
    boxes: [...cells, { ...base, text, detail, fontSize: nameSize, tip }],
    labels: [{ id: `${id} rank`, x: x + width / 2, y, text: `#${formatNumber(rank)}`, tip }],
  };
}

/** One level from end to end. A link to a node that is not drawn runs on, dotted, to the next that is. */
function lane(grid: Grid, level: number): Partial<Shapes> {
  const y = middleOf(grid, level);
  const stops = grid.columns.filter((column) => linksOf(grid, column).length > level);
  const lines = stops.map((column, index): Line => {
    const next = stops.at(index + 1);
    const x = column.x + column.width;
    return {
      id: `${idOf(column)} forward ${level}`,
      x,
      y,
      dx: (next?.x ?? grid.endX) - x - 1,
      dy: 0,
      arrow: true,
      dashed: linksOf(grid, column)[level].to !== (next?.rank ?? null),
      meaning: grid.marks.link(column.rank, level, next?.rank ?? Infinity),
    };
  });
  const labels: Label[] = [
    { id: `level ${level}`, x: 0, y, text: `L${level}`, anchor: 'start' },
    { id: `end ${level}`, x: grid.endX + 3, y, text: 'NULL', anchor: 'start' },
  ];
  return { lines, labels };
}

/** Between two members: the backward link if they are neighbours, or else how many lie between them. */
function between({ columns, baseY, words }: Grid, column: Column, index: number): Partial<Shapes> {
  const { node, x, width, space, hiddenAfter } = column;
  const next = columns.at(index + 1);
  const y = baseY + BASE_HEIGHT / 2;
  if (hiddenAfter > 0) {
    const text = [gapText(hiddenAfter), '…'].find((candidate) => textWidth(candidate) + 2 <= space)!;
    const tip = words.gapTip(hiddenAfter);
    return { labels: [{ id: `${idOf(column)} gap`, x: x + width + space / 2, y, text, tip }] };
  }
  if (!node || !next) return {};
  return { lines: [{ id: `${idOf(next)} backward`, x: next.x, y, dx: 1 - space, dy: 0, arrow: true }] };
}

/** An arrow down a tower wherever the search dropped a level. */
function drops(grid: Grid): Line[] {
  const { marks, columns, cellHeight, pitch } = grid;
  return marks.path.flatMap(({ level, from, followed }): Line[] => {
    const column = columns.find(({ rank }) => rank === from);
    if (followed || level === 0 || !column || marks.cell(from, level - 1, Infinity) === undefined) return [];
    // Where the rows are too close for an arrow between them, it goes down the tower's left edge.
    const fits = pitch - cellHeight >= 8;
    const x = column.x + (fits ? column.width / 2 : 0);
    const y = middleOf(grid, level) + (fits ? cellHeight / 2 : 0);
    const dy = fits ? pitch - cellHeight : pitch;
    return [{ id: `drop ${level}`, x, y, dx: 0, dy, arrow: true, meaning: 'examined' }];
  });
}

/** Points at the place between two nodes where a new one will go. */
function insertionPoint({ columns, baseY }: Grid, event: ValueEvent | null): Line[] {
  const isFound = event?.kind === 'found' && event.goal.purpose === 'insert';
  const after = isFound ? event.rank : event?.kind === 'draw' ? event.rank - 1 : null;
  const column = columns.find(({ rank }) => rank === after);
  if (!column) return [];
  const x = column.x + column.width + column.space / 2;
  const y = baseY + BASE_HEIGHT + 14;
  return [{ id: 'insertion point', x, y, dx: 0, dy: -24, arrow: true, meaning: 'new' }];
}

/** All of a short list. Of a long one, the search so far, or else the ends of the links that pass over its centre. */
function mattersIn(
  { nodes, length, header, position }: SkiplistPicture,
  { path }: Marks,
): (rank: number) => boolean {
  if (nodes.length === length) return () => true;
  const passing = [{ rank: 0, links: header }, ...nodes].flatMap(({ rank, links }) =>
    links.flatMap(({ to }) => (rank <= position && (to ?? Infinity) >= position ? [rank, to] : [])),
  );
  const ranks = new Set(path.length > 0 ? path.flatMap((step) => [step.from, step.to]) : passing);
  return (rank) => ranks.has(rank);
}

export function layOutSkiplist(
  picture: SkiplistPicture,
  event: ValueEvent | null,
  { width, height }: Size,
  words: Words,
): Drawing & { showsAll: boolean } {
  const levels = picture.header.length;
  const room = width - AXIS_WIDTH - END_WIDTH - (hasChart({ width }) ? CHART_WIDTH + 8 : 0);
  const marks = marksOf(picture, event);
  const focus = marks.focus.map((rank) => clamp(rank, 1, picture.length));
  const columns = placeColumns(picture, focus, mattersIn(picture, marks), { left: AXIS_WIDTH, room });

  const towerRoom = height - BASE_HEIGHT - RANK_HEIGHT - 4;
  const pitch = Math.floor(clamp(towerRoom / levels, LOWEST_PITCH, HIGHEST_PITCH));
  const cellHeight = pitch >= 28 ? Math.min(Math.round(pitch * 0.66), BASE_HEIGHT) : pitch - 3;
  // The members stay on one line as the list gains and loses its first few levels.
  const baseY = Math.max(levels * pitch, Math.min(towerRoom, 3 * HIGHEST_PITCH)) + 4;
  const last = columns.at(-1)!;
  const endX = last.x + last.width + last.space;
  const grid = { picture, columns, marks, words, cellHeight, pitch, baseY, endX };

  const shapes = mergeShapes(
    ...columns.map((column) => tower(grid, column)),
    ...columns.map((column, index) => between(grid, column, index)),
    ...picture.header.map((_, level) => lane(grid, level)),
    { lines: [...drops(grid), ...insertionPoint(grid, event)] },
    hasChart({ width })
      ? levelChart(picture, width - CHART_WIDTH, (level) => middleOf(grid, level), words)
      : {},
  );
  const showsAll = columns.filter((column) => column.labelled).length > picture.length;
  return { ...shapes, width, height: baseY + BASE_HEIGHT + RANK_HEIGHT, showsAll };
}
