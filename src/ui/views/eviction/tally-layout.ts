import type { EvictionEvent } from '../../../engine/frames/eviction';
import { formatPercent } from '../../i18n';
import { type Area, clamp, label, LINE_HEIGHT, type Mark, shape, textWidth } from '../marks/mark';
import { labels } from './labels';
import type { Moment } from './moment';
import { EXACT } from './text';

type Tally = Extract<EvictionEvent, { kind: 'tally' }>;

/** All candidates from coldest to hottest, and how much of each band went. */
export function layOutTally(area: Area, { bands, evicted }: Tally, { picture, language }: Moment): Mark[] {
  const text = labels[language];
  const total = bands.reduce((sum, band) => sum + band.evicted + band.kept, 0);
  const top = area.y + LINE_HEIGHT + 8;
  const bottom = area.y + area.height - LINE_HEIGHT - 4;
  const xOf = (rank: number): number => area.x + (rank / total) * area.width;

  let rank = 0;
  const bars = bands.flatMap((band, index) => {
    const count = band.evicted + band.kept;
    const column = { x: xOf(rank) + 2, width: xOf(count) - area.x - 4 };
    const tip = `${text.band(rank + 1, rank + count)}\n${text.bandCounts(band.evicted, band.kept)}`;
    const split = bottom - (band.evicted / count) * (bottom - top);
    const isCrossed = rank < evicted && evicted < rank + count;
    const figure = count === 1 ? String(rank + 1) : formatPercent(band.evicted / count);
    const fits = !isCrossed && textWidth(figure) <= column.width;
    const point = {
      x: column.x + column.width / 2,
      y: count === 1 ? bottom - 11 : split > top + 24 ? split - 11 : split + 12,
    };
    rank += count;
    const parts = [
      shape(`kept:${index}`, 'box', { ...column, y: top, height: split - top }, { meaning: 'rest', tip }),
      shape(
        `evicted:${index}`,
        'box',
        { ...column, y: split, height: bottom - split },
        { meaning: 'evicted', tip },
      ),
    ].filter((bar) => bar.height > 0.01);
    return fits ? [...parts, label(`band:${index}`, point, figure, 'caption', 'middle', { tip })] : parts;
  });

  const cutoff = text.cutoff(EXACT[language][picture.order]);
  const reach = Math.min(area.width, textWidth(cutoff, 13)) / 2;
  const heading = { x: clamp(xOf(evicted), reach, area.width - reach), y: area.y + LINE_HEIGHT / 2 };
  const y = bottom + 14;
  return [
    ...bars,
    shape('cutoff', 'rule', { x: xOf(evicted) - 1, y: top - 6, width: 2, height: bottom - top + 10 }),
    label('cutoff-label', heading, cutoff, 'heading', 'middle'),
    label('coldest', { x: area.x, y }, `← ${text.coldest}`),
    label('hottest', { x: area.x + area.width, y }, `${text.hottest} →`, 'caption', 'end'),
  ];
}
