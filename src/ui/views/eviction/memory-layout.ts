import { formatByteSize, formatNumber } from '../../i18n';
import { clamp, label, LINE_HEIGHT, type Mark, NARROW_WIDTH, shape, textWidth } from '../marks/mark';
import { labels } from './labels';
import type { Moment } from './moment';

export const MEMORY_HEIGHT = 58;
const BAR_HEIGHT = 14;
const BASELINE_WIDTH = 136;
const BREAK_WIDTH = 6;
const HEADROOM = 1.12;

/** The baseline has a fixed width, or it would leave a few kilobytes of data no room to be seen. */
export function layOutMemory(width: number, { picture, language }: Moment): Mark[] {
  const text = labels[language];
  const { usedBytes, baselineBytes, maxBytes } = picture;
  const dataBytes = usedBytes - baselineBytes;
  const dataX = BASELINE_WIDTH + BREAK_WIDTH;
  // Going by the limit while the data is near it keeps the line still as keys come and go.
  const fullScale = Math.max(
    (maxBytes - baselineBytes) * HEADROOM,
    dataBytes * (maxBytes === 0 ? HEADROOM : 1),
    1,
  );
  const xOf = (bytes: number): number =>
    bytes < baselineBytes
      ? (bytes / baselineBytes) * BASELINE_WIDTH
      : dataX + ((bytes - baselineBytes) / fullScale) * (width - dataX);
  const bar = { y: LINE_HEIGHT + 2, height: BAR_HEIGHT };
  const above = LINE_HEIGHT / 2 - 1;
  const below = bar.y + BAR_HEIGHT + 12;

  const used = `used_memory ${formatByteSize(usedBytes)}`;
  const baseline = text.baseline(formatByteSize(baselineBytes));
  const data = text.data(formatByteSize(dataBytes));
  const limit = maxBytes === 0 ? text.noLimit : `maxmemory ${formatByteSize(maxBytes)}`;
  const limitX = maxBytes === 0 ? width : xOf(maxBytes);
  const reach = textWidth(limit, 13) / 2;
  const limitLabelX = clamp(limitX + reach, textWidth(used, 13) + 12 + 2 * reach, width);
  const marks = [
    label('used', { x: 0, y: above }, used, 'heading', 'start', {
      tip: `used_memory\n${text.bytes(usedBytes)}`,
    }),
    label('limit-label', { x: Math.min(width, limitLabelX), y: above }, limit, 'heading', 'end', {
      tip: `maxmemory\n${text.bytes(maxBytes)}`,
    }),
    shape(
      'baseline',
      'solid',
      { ...bar, x: 0, width: BASELINE_WIDTH },
      { tip: `${baseline}\n${text.baselineTip}` },
    ),
    shape('room', 'zone', { ...bar, x: dataX, width: width - dataX }),
    shape(
      'data',
      'box',
      { ...bar, x: dataX, width: xOf(usedBytes) - dataX },
      { meaning: 'rest', tip: `${data}\n${text.bytes(dataBytes)}` },
    ),
    label('baseline-label', { x: 0, y: below }, baseline),
    label('data-label', { x: dataX, y: below }, data),
  ];
  if (width >= NARROW_WIDTH) {
    const status = `${picture.policy} · evicted_keys ${formatNumber(picture.evictedTotal)}`;
    marks.push(label('policy', { x: (dataX + width) / 2, y: below }, status, 'caption', 'middle'));
  }
  if (maxBytes === 0) return marks;
  if (usedBytes > maxBytes) {
    const over = text.over(formatByteSize(usedBytes - maxBytes));
    const more = { meaning: 'evicted', tip: `${over}\n${text.bytes(usedBytes - maxBytes)}` } as const;
    const excessX = Math.max(limitX, dataX);
    if (limitX < dataX) {
      marks.push(
        shape('excess:baseline', 'solid', { ...bar, x: limitX, width: BASELINE_WIDTH - limitX }, more),
      );
    }
    marks.push(
      shape('excess', 'solid', { ...bar, x: excessX, width: Math.max(3, xOf(usedBytes) - excessX) }, more),
      label('excess-label', { x: width, y: below }, over, 'heading', 'end', more),
    );
  }
  return [
    ...marks,
    shape('limit', 'rule', { x: limitX - 1, y: bar.y - 3, width: 2, height: BAR_HEIGHT + 6 }),
  ];
}
