import type { SummaryPicture } from '../../../../engine/frames/encodings';
import { formatNumber } from '../../../i18n/format';
import type { Size } from '../../definition';
import { columnsIn, keyLabel } from '../../kit/labels';
import { type Box, BOX_FONT, clamp, type Drawing, LABEL_FONT, textWidth } from '../diagram/shapes';

const HEIGHT = 42;
const SPACE = 8;

/** The first elements as separate boxes, which is what they are in memory, then a count of the rest. */
export function layOutSummary({ elements, length }: SummaryPicture, { width, height }: Size): Drawing {
  const labels = elements.flatMap(({ name, value }) => [name, value ?? ''].map((text) => keyLabel(text, 16)));
  const widest = Math.max(
    ...[...labels, `+${formatNumber(length)}`].map((label) => textWidth(label, BOX_FONT)),
  );
  const boxWidth = clamp(widest + 16, 56, 140);
  const perRow = Math.max(1, Math.floor((width + SPACE) / (boxWidth + SPACE)));
  const places = perRow * Math.max(1, Math.floor(height / (HEIGHT + SPACE)));
  const shown = elements.slice(0, length > places ? places - 1 : places);
  const place = (index: number): Omit<Box, 'id'> => ({
    x: (index % perRow) * (boxWidth + SPACE),
    y: Math.floor(index / perRow) * (HEIGHT + SPACE) + 2,
    width: boxWidth,
    height: HEIGHT,
  });

  const boxes = shown.map(({ name, value }, index): Box => ({
    id: `element ${name}`,
    ...place(index),
    text: keyLabel(name, columnsIn(boxWidth - 6, BOX_FONT)),
    detail: value === undefined ? undefined : keyLabel(value, columnsIn(boxWidth - 6, LABEL_FONT)),
    meaning: 'rest',
    tip: [name, value].flatMap((text) => (text === undefined ? [] : [keyLabel(text, 120)])).join('\n'),
  }));
  const hidden = length - shown.length;
  if (hidden > 0)
    boxes.push({ id: 'rest', ...place(shown.length), text: `+${formatNumber(hidden)}`, look: 'spare' });
  return {
    boxes,
    lines: [],
    labels: [],
    width,
    height: Math.ceil(boxes.length / perRow) * (HEIGHT + SPACE) + 2,
  };
}
