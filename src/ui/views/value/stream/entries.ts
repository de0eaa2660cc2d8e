import type { OpenNodePicture, StreamEntryPicture } from '../../../../engine/frames/stream';
import { formatNumber } from '../../../i18n';
import { columnsIn, keyLabel, truncate } from '../../kit/labels';
import { type Box, textWidth } from '../diagram/shapes';
import { isNarrow } from '../diagram/Strip';
import {
  type Area,
  caption,
  CAPTION_HEIGHT,
  CELL_PADDING,
  MARKS,
  type Part,
  type Scene,
  shortId,
  windowStart,
} from './scene';

const BOX_HEIGHT = 40;
const UNDER_ROW = 15;
const FONT = 12;
const WIDEST_ENTRY = 150;

function joined(strings: string[], columns: number): string {
  return truncate(strings.map((string) => keyLabel(string, 24)).join(' '), columns);
}

function differencesOf({ differences }: StreamEntryPicture): string {
  return differences
    .map((difference) => (difference.startsWith('-') ? difference : `+${difference}`))
    .join(' ');
}

/** The open node's listpack: in each box what is stored, and under it the ID that this adds up to. */
export function layOutEntries({ picture, event, words }: Scene, open: OpenNodePicture, area: Area): Part {
  const total = open.live + open.deleted;
  const narrowest = isNarrow(area) ? 76 : 104;
  const needsGaps = (total + 1) * narrowest > area.width;
  const gapWidth = needsGaps ? textWidth(formatNumber(total)) + CELL_PADDING : 0;
  const room = area.width - 2 * gapWidth;
  const count = Math.min(open.entries.length, Math.floor(room / narrowest) - 1);
  const width = Math.min(WIDEST_ENTRY, room / (count + 1));
  const columns = columnsIn(width - CELL_PADDING, FONT);
  const start = windowStart(open.focus, count, open.entries.length);
  const y = area.y + CAPTION_HEIGHT;
  const marks = event ? MARKS[event.step] : {};
  const ofWholeNode = marks.node === 'examined' ? undefined : marks.node;
  const part: Part = {
    boxes: [],
    lines: [],
    labels: [caption('listpack', words.listpack(open.masterId), area)],
    height: CAPTION_HEIGHT + BOX_HEIGHT + 2 * UNDER_ROW,
  };

  let x = area.x;
  const place = (box: Omit<Box, 'x' | 'y' | 'height'>): void => {
    part.boxes.push({ fontSize: FONT, ...box, x, y, height: BOX_HEIGHT });
    x += box.width;
  };
  const gap = (id: string, hidden: number): void => {
    if (hidden === 0) return;
    const text = formatNumber(hidden);
    place({ id, width: gapWidth, text: '…', detail: text, look: 'spare', tip: words.more(hidden) });
  };

  place({
    id: `master ${open.masterId}`,
    width,
    text: joined(open.fields, columns),
    detail: words.master,
    meaning: ofWholeNode,
    tip: `${words.masterTip}\n${joined(open.fields, 80)}`,
  });
  gap('earlier entries', open.skipped + start);
  for (const entry of open.entries.slice(start, start + count)) {
    const { id, isDeleted, isMarked } = entry;
    const under = (name: string, row: number, text: string, strong: boolean): void => {
      const label = truncate(text, columns);
      part.labels.push({
        id: name,
        x: x + width / 2,
        y: y + BOX_HEIGHT + (row + 0.6) * UNDER_ROW,
        text: label,
        strong,
      });
    };
    under(`id ${id}`, 0, id.length <= columns ? id : shortId(id), false);
    const readers = picture.groups.filter((group) => group.lastId === id).map(({ name }) => name);
    if (readers.length > 0)
      under(`cursor ${readers[0]}`, 1, `▲ ${keyLabel(readers.join(','), columns - 2)}`, true);
    const meaning = ofWholeNode ?? (isMarked ? marks.entry : undefined);
    place({
      id: `entry ${id}`,
      width,
      text: joined(entry.stored, columns),
      detail: isDeleted ? `✕ ${words.deleted}` : truncate(differencesOf(entry), columns),
      meaning: isDeleted ? (meaning === 'evicted' ? meaning : undefined) : (meaning ?? 'rest'),
      look: isDeleted && meaning !== 'evicted' ? 'spare' : undefined,
      tip: `${id}\n${joined(entry.stored, 80)}\n${words.entryTip(entry.byteLength, entry.hasSameFields)}`,
    });
  }
  gap('later entries', total - open.skipped - start - count);
  return part;
}
