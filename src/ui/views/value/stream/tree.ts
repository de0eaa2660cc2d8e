import type { RadixStep, StreamNodePicture, StreamPicture } from '../../../../engine/frames/stream';
import type { Meaning } from '../../../theme/meaning';
import { truncate } from '../../kit/labels';
import { type Box, LABEL_FONT, textWidth } from '../diagram/shapes';
import { hex } from '../packed/byte-rows';
import {
  type Area,
  caption,
  CAPTION_HEIGHT,
  CELL_HEIGHT,
  CELL_PADDING,
  MARKS,
  type Part,
  ROW,
  type Scene,
  shortId,
} from './scene';

const FORK_MARGIN = 2;
const GAP_ROW = 16;
const SHORTEST_ARROW = 9;

/** From the roomiest to the tightest. The first that fits is used. */
const STYLES = [
  { runColumns: 48, arrow: 22, spellsIds: true },
  { runColumns: 48, arrow: 14, spellsIds: false },
  { runColumns: 11, arrow: 11, spellsIds: false },
  { runColumns: 5, arrow: SHORTEST_ARROW, spellsIds: false },
  { runColumns: 2, arrow: SHORTEST_ARROW, spellsIds: false },
];
type Style = (typeof STYLES)[number];

/** The open node, the two ends of the stream, and as many of the open one's neighbours as fit. */
function nodesToShow({ nodes, open, nodeCount }: StreamPicture, rows: number): StreamNodePicture[] {
  const distance = ({ index }: StreamNodePicture): number => {
    const away = Math.abs(index - open!.index);
    return index === 0 || index === nodeCount - 1 ? Math.min(away, 0.5) : away;
  };
  // Where nodes are left out, saying so takes about a row.
  const count = nodeCount > rows ? Math.max(3, rows - 1) : rows;
  return [...nodes]
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, count)
    .sort((a, b) => a.index - b.index);
}

/** Most of an ID's sixteen bytes are zeros: `01 9f 00×8`. */
function stepText({ bytes }: RadixStep, { runColumns }: Style): string {
  const spelled = bytes
    .map(hex)
    .join(' ')
    .replace(/00( 00){2,}/g, (zeros) => `00×${(zeros.length + 1) / 3}`);
  return truncate(spelled, runColumns);
}

function nodeText({ masterId, live }: StreamNodePicture, { spellsIds }: Style): string {
  return `${spellsIds ? masterId : shortId(masterId)} (${live})`;
}

const cellWidth = (text: string): number => textWidth(text) + CELL_PADDING;

function widthsOf(nodes: StreamNodePicture[], style: Style): { paths: number; nodes: number } {
  const pathWidth = ({ path }: StreamNodePicture): number =>
    path.reduce((sum, step) => sum + cellWidth(stepText(step, style)) + style.arrow, 0);
  return {
    paths: Math.max(...nodes.map(pathWidth)) + FORK_MARGIN,
    nodes: Math.max(...nodes.map((node) => cellWidth(nodeText(node, style)))) + CELL_PADDING,
  };
}

/**
 * One row for each listpack, which reads from left to right as the bytes of its master ID. What a row shares with
 * the one above is drawn only once, and a fork is a column of bytes, one for each child.
 */
export function layOutTree({ picture, event, words }: Scene, area: Area, rows: number): Part {
  const { open } = picture;
  const part: Part = { boxes: [], lines: [], labels: [], height: CAPTION_HEIGHT };
  part.labels.push(caption('tree', open ? words.tree : words.emptyTree, area));
  if (open === null) return part;

  const nodes = nodesToShow(picture, rows);
  const fits = (style: Style): boolean => {
    const widths = widthsOf(nodes, style);
    return widths.paths + widths.nodes <= area.width;
  };
  const style = STYLES.find(fits) ?? STYLES[STYLES.length - 1];
  const widths = widthsOf(nodes, style);
  const nodeX = area.x + widths.paths;
  const mark = event ? MARKS[event.step].node : undefined;
  const cells = new Map<string, Box>();
  const forks = new Map<string, Box>();

  nodes.forEach((node, row) => {
    const hidden = node.index - (nodes[row - 1]?.index ?? -1) - 1;
    if (hidden > 0) {
      const y = area.y + part.height + 5;
      part.labels.push({ id: `gap ${row}`, x: nodeX, y, text: `⋮ ${words.more(hidden)}`, anchor: 'start' });
      part.height += GAP_ROW;
    }
    const y = area.y + part.height;
    const isOpen = node.index === open.index;
    let x = area.x + FORK_MARGIN;
    let prefix = '';
    node.path.forEach((step, depth) => {
      const text = stepText(step, style);
      const width = cellWidth(text);
      const isFork = step.children > 1;
      const spelled = step.bytes.map(hex).join('');
      // A run keeps its identity when it is cut short, and a fork's byte when the run before it is.
      const id = isFork ? `fork ${prefix}${spelled}` : `run ${prefix}`;
      const nextX = depth === node.path.length - 1 ? nodeX : x + width + style.arrow;
      if (!cells.has(id)) {
        const tip = `${step.bytes.map(hex).join(' ')}\n${isFork ? words.fork(step.children) : words.run(step.bytes.length)}`;
        cells.set(id, { id, x, y, width, height: CELL_HEIGHT, text, fontSize: LABEL_FONT, tip });
        part.lines.push({
          id,
          x: x + width,
          y: y + CELL_HEIGHT / 2,
          dx: nextX - x - width - 1,
          dy: 0,
          arrow: true,
        });
        if (isFork) stretchFork(forks, `forks ${prefix}`, cells.get(id)!);
      }
      if (isOpen) cells.get(id)!.meaning = mark === 'examined' ? mark : 'rest';
      prefix += spelled;
      x = nextX;
    });
    const meaning: Meaning | undefined = isOpen ? (mark ?? 'rest') : undefined;
    part.boxes.push({
      id: `node ${node.masterId}`,
      x: nodeX,
      y,
      width: widths.nodes,
      height: CELL_HEIGHT,
      text: nodeText(node, style),
      fontSize: LABEL_FONT,
      meaning,
      tip: `${node.masterId}\n${words.node(node.live, node.deleted, node.byteLength)}`,
    });
    part.height += ROW;
  });
  part.boxes.unshift(...forks.values(), ...cells.values());
  return part;
}

/** Draws a fork's outline down round one more of its bytes. */
function stretchFork(forks: Map<string, Box>, id: string, cell: Box): void {
  const top = forks.get(id)?.y ?? cell.y - FORK_MARGIN;
  const height = cell.y + cell.height + FORK_MARGIN - top;
  forks.set(id, {
    id,
    x: cell.x - FORK_MARGIN,
    y: top,
    width: cell.width + 2 * FORK_MARGIN,
    height,
    look: 'outline',
  });
}
