import type { ConsumerPicture, GroupPicture } from '../../../../engine/frames/stream';
import { formatNumber } from '../../../i18n';
import { keyLabel, truncate } from '../../kit/labels';
import { LABEL_FONT, mergeShapes, type Shapes, textWidth } from '../diagram/shapes';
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
  windowStart,
} from './scene';

const NAME_COLUMNS = 9;
const CHIP_COLUMNS = 14;
const SPACING = 4;

function chipText({ id, deliveries }: ConsumerPicture['pending'][number]): string {
  return truncate(deliveries === '1' ? shortId(id) : `${shortId(id)} ×${deliveries}`, CHIP_COLUMNS);
}

/** A consumer's name, and a chip for each entry that it has yet to acknowledge. A claim carries a chip across. */
function consumerRow(
  { event, words }: Scene,
  group: GroupPicture,
  consumer: ConsumerPicture,
  area: Area,
): Partial<Shapes> {
  const { pending, pendingCount } = consumer;
  const id = JSON.stringify([group.name, consumer.name]);
  const middle = area.y + CELL_HEIGHT / 2;
  const names = group.consumers.map(({ name }) => textWidth(keyLabel(name, NAME_COLUMNS)));
  const left = area.x + Math.max(...names) + CELL_PADDING;
  const texts = group.consumers.flatMap((other) => other.pending.map(chipText));
  const width = Math.max(0, ...texts.map((text) => textWidth(text))) + CELL_PADDING;

  const fitting = (reserved: number): number =>
    Math.floor((area.x + area.width - left - reserved) / (width + SPACING));
  const showsAll = pendingCount <= Math.min(pending.length, fitting(0));
  const count = Math.min(pending.length, fitting(showsAll ? 0 : textWidth(`+${formatNumber(pendingCount)}`)));
  const start = windowStart(
    pending.findLastIndex((entry) => entry.isMarked),
    count,
    pending.length,
  );
  const boxes = pending.slice(start, start + count).map((entry, index) => ({
    id: `pending ${entry.id} ${group.name}`,
    x: left + index * (width + SPACING),
    y: area.y,
    width,
    height: CELL_HEIGHT,
    text: chipText(entry),
    fontSize: LABEL_FONT,
    meaning: (entry.isMarked && event && MARKS[event.step].pending) || 'rest',
    tip: `${entry.id}\n${words.deliveries(entry.deliveries)}`,
  }));
  const rest =
    pendingCount === 0 ? words.nothingPending : showsAll ? '' : `+${formatNumber(pendingCount - count)}`;
  return {
    boxes,
    labels: [
      {
        id,
        x: area.x,
        y: middle,
        text: keyLabel(consumer.name, NAME_COLUMNS),
        anchor: 'start',
        tip: keyLabel(consumer.name, 80),
      },
      { id: `rest ${id}`, x: left + count * (width + SPACING), y: middle, text: rest, anchor: 'start' },
    ],
  };
}

/** As many groups and consumers as fit in `rows`, and always the consumer that the event is about. */
export function layOutGroups(scene: Scene, area: Area, rows: number): Part {
  const { picture, event, words } = scene;
  const involved = event && 'consumer' in event ? event.consumer : null;
  const parts: Partial<Shapes>[] = [];
  let height = 0;
  let rowsLeft = rows + 1;
  let hidden = picture.groupCount;
  for (const group of picture.groups) {
    if (rowsLeft < Math.min(2, 1 + group.consumerCount)) break;
    const title = words.group(keyLabel(group.name, 12), group.pendingCount, group.lag);
    const heading = caption(`group ${group.name}`, title, { ...area, y: area.y + height });
    parts.push({ labels: [{ ...heading, tip: words.groupTip(group.lastId, group.consumerCount) }] });
    height += CAPTION_HEIGHT;

    const count = Math.min(group.consumers.length, --rowsLeft);
    const start = Math.max(0, group.consumers.findIndex(({ name }) => name === involved) + 1 - count);
    for (const consumer of group.consumers.slice(start, start + count)) {
      parts.push(consumerRow(scene, group, consumer, { ...area, y: area.y + height }));
      height += ROW;
    }
    rowsLeft -= count;
    hidden += group.consumerCount - count - 1;
  }
  if (hidden > 0) {
    const note = caption('hidden groups', `⋮ ${words.notShown(hidden)}`, {
      ...area,
      y: area.y + height - SPACING,
    });
    parts.push({ labels: [{ ...note, strong: false }] });
    height += CELL_HEIGHT - SPACING;
  }
  return { ...mergeShapes(...parts), height };
}
