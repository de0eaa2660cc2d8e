import type { ExpiryEvent } from '../../../engine/frames/expiry';
import { formatDuration, formatNumber, formatPercent } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import type { Size } from '../definition';
import { columnsOf, keyLabel } from '../kit/labels';
import {
  type Area,
  cellOf,
  chip,
  chipWidth,
  clamp,
  label,
  LINE_HEIGHT,
  type Mark,
  NARROW_WIDTH,
  type Scene,
  shape,
} from '../marks/mark';
import { type Axis, deadlineTip, keysInHand, layOutAxis, type Moment, signedTime } from './axis-layout';
import { censusOf, isDead } from './census';
import { labels } from './labels';
import { deadIn, deadPercent } from './text';

const STRIP_ROW = 40;
const STRIP_HEIGHT = 12;
const MOST_BUCKETS_DRAWN = 64;
const GAUGE_HEIGHT = 10;
const GAUGES_WIDTH = 250;
const LEAST_AXIS_HEIGHT = 128;

/** The expires dict as a strip, with the buckets that the round walked and the cursor after them. */
function bucketStrip(area: Area, { picture, event, language }: Moment): Mark[] {
  const text = labels[language];
  const { bucketCount, cursor } = picture;
  const unit = area.width / Math.max(1, bucketCount);
  const strip = { ...area, y: area.y + LINE_HEIGHT + 3, height: STRIP_HEIGHT };
  const span = (first: number, count: number): Area => ({
    ...strip,
    x: strip.x + first * unit,
    width: Math.max(3, count * unit),
  });
  const y = area.y + LINE_HEIGHT / 2;
  const tip = text.cursorTip;
  const marks = [
    label('buckets', { x: area.x, y }, text.buckets(bucketCount), 'heading'),
    label('cursor-label', { x: area.x + area.width, y }, text.cursor(cursor), 'caption', 'end', { tip }),
    shape('strip', 'slot', strip, { tip }),
  ];
  if (event?.kind === 'round' && bucketCount > 0) {
    // A deletion may have ended a rehash, and so changed the table under the round.
    const first = event.firstBucket % bucketCount;
    const walked = Math.min(event.bucketsWalked, bucketCount);
    const wrapped = Math.max(0, first + walked - bucketCount);
    const more = { meaning: 'examined', tip: text.walked(event.bucketsWalked) } as const;
    marks.push(shape('walked', 'box', span(first, walked - wrapped), more));
    if (wrapped > 0) marks.push(shape('walked:wrapped', 'box', span(0, wrapped), more));
  }
  for (let bucket = 1; bucket < bucketCount && bucketCount <= MOST_BUCKETS_DRAWN; bucket++) {
    marks.push(shape(`divider:${bucket}`, 'solid', { ...span(bucket, 1), width: 1 }));
  }
  const needle = { ...span(cursor, 1), y: strip.y - 3, width: 3, height: STRIP_HEIGHT + 6 };
  return [...marks, shape('cursor', 'rule', needle, { tip })];
}

interface Gauge {
  id: string;
  title: string;
  reading: string;
  share: number;
  meaning: Meaning;
  tip: string;
}

function gauge(area: Area, { id, title, reading, share, meaning, tip }: Gauge): Mark[] {
  const y = area.y + LINE_HEIGHT / 2;
  const track = { ...area, y: area.y + LINE_HEIGHT + 3, height: GAUGE_HEIGHT };
  const width = share > 0 ? clamp(share * area.width, 2, area.width) : 0;
  const more = { tip: `${title}\n${tip}` };
  return [
    label(`${id}-title`, { x: area.x, y }, title, 'heading', 'start', more),
    label(`${id}-reading`, { x: area.x + area.width, y }, reading, 'caption', 'end', more),
    shape(`${id}-track`, 'slot', track, more),
    shape(`${id}-level`, 'solid', { ...track, width }, { ...more, meaning }),
  ];
}

/** The two things that end a cycle: a sample with few dead keys, and the time budget. */
function gauges(whole: Area, { picture, event, language }: Moment): Mark[] {
  const text = labels[language];
  const isSideBySide = whole.height < 2 * STRIP_ROW;
  const area = isSideBySide ? { ...whole, width: whole.width / 2 - 8 } : whole;
  const lower = isSideBySide
    ? { ...area, x: area.x + area.width + 16 }
    : { ...area, y: area.y + STRIP_ROW + LINE_HEIGHT };
  if (event?.kind !== 'round' && event?.kind !== 'cycle') {
    const { dead, isEstimate } = censusOf(picture);
    const share = dead / Math.max(1, picture.deadlineCount);
    const reading = `${isEstimate ? text.about : ''}${formatPercent(share)}`;
    const y = lower.y + LINE_HEIGHT / 2;
    const total = formatNumber(picture.expiredTotal);
    return [
      ...gauge(area, {
        id: 'share',
        title: text.deadOverall,
        reading,
        share,
        meaning: 'expired',
        tip: text.overallTip,
      }),
      label('total-title', { x: lower.x, y }, text.expiredTotal, 'heading'),
      label('total', { x: lower.x, y: y + LINE_HEIGHT }, `expired_keys ${total}`),
    ];
  }
  const [dead, sampled] =
    event.kind === 'round' ? [deadIn(event), event.sample.length] : [event.expired, event.sampled];
  const percent = deadPercent(dead, sampled);
  const time = (micros: number): string => formatDuration(micros / 1000, language);
  const fraction = `${formatNumber(dead)} / ${formatNumber(sampled)}`;
  const marks = [
    ...gauge(area, {
      id: 'share',
      title: text.deadShare,
      reading: event.kind === 'round' && !isSideBySide ? `${fraction} = ${percent}%` : `${percent}%`,
      share: percent / 100,
      meaning: 'evicted',
      tip: fraction,
    }),
    ...gauge(lower, {
      id: 'budget',
      title: text.cycles[event.cycle],
      reading: `${time(event.usedMicros)} / ${time(event.budgetMicros)}`,
      share: event.usedMicros / event.budgetMicros,
      meaning: 'examined',
      tip: `${text.cycleTips[event.cycle]}\n${text.modelled}`,
    }),
  ];
  if (event.kind === 'cycle') return marks;
  const x = area.x + (area.width * event.stalePercentLimit) / 100;
  return [
    ...marks,
    shape('limit', 'rule', { x: x - 1, y: area.y + LINE_HEIGHT, width: 2, height: GAUGE_HEIGHT + 18 }),
    label('limit-label', { x: x + 6, y: area.y + STRIP_ROW + 2 }, text.limit(event.stalePercentLimit)),
  ];
}

/** All that a cycle checked, as one bar. */
function cycleTotals(
  area: Area,
  event: Extract<ExpiryEvent, { kind: 'cycle' }>,
  { language }: Moment,
): Mark[] {
  const text = labels[language];
  const bar = { ...area, y: area.y + 2, height: 22 };
  const width = (area.width * event.expired) / event.sampled;
  const y = bar.y + bar.height + 12;
  return [
    shape('cycle-deleted', 'box', { ...bar, width }, { meaning: 'evicted' }),
    shape(
      'cycle-kept',
      'box',
      { ...bar, x: bar.x + width + 3, width: area.width - width - 3 },
      { meaning: 'examined' },
    ),
    label('deleted-count', { x: area.x, y }, text.deleted(event.expired)),
    label(
      'kept-count',
      { x: area.x + area.width, y },
      text.kept(event.sampled - event.expired),
      'caption',
      'end',
    ),
  ];
}

/** Holds the keys that Redis is looking at. */
function tray(area: Area, axis: Axis, moment: Moment): Omit<Scene, 'height'> {
  const { picture, event, language } = moment;
  const text = labels[language];
  if (event?.kind === 'cycle') return { backdrop: cycleTotals(area, event, moment), keys: [], notes: [] };
  const inHand = keysInHand(event);
  if (inHand.length === 0) {
    const idle = picture.expiresActively ? text.waiting : text.switchedOff;
    const note = { ...area, text: event?.kind === 'round' ? text.emptyRound : idle };
    return { backdrop: [shape('tray', 'zone', area)], keys: [], notes: [note] };
  }
  const isLazy = event?.kind === 'lazy';
  const rows = Math.min(5, Math.floor((area.height + 2) / (area.width < 400 ? 19 : 21)));
  const columns = Math.max(Math.ceil(inHand.length / rows), Math.floor(area.width / 130));
  const longestName = Math.max(...inHand.map(({ key }) => columnsOf(keyLabel(key, 16))));
  const widthWithTime = chipWidth(21, longestName, 10);
  const keys = inHand.map((deadline, index) => {
    const place = isLazy
      ? { x: area.x + area.width / 2 - 120, y: area.y + area.height / 2 - 25, width: 240, height: 27 }
      : cellOf(area, columns, rows, index % columns, Math.floor(index / columns));
    const isDeleted = isDead(deadline, picture.now);
    const mark = isDeleted ? '✕' : '✓';
    const time = signedTime(deadline.at - picture.now, language);
    return chip(place, {
      id: `key:${deadline.key}`,
      part: 'sample',
      key: deadline.key,
      meaning: isDeleted ? 'evicted' : 'examined',
      isDeleted,
      figure: place.width >= widthWithTime ? `${time} ${mark}` : place.width >= 84 ? mark : '',
      tip: deadlineTip(deadline, moment),
      from: axis.pointOf(deadline),
    });
  });
  if (!isLazy) return { backdrop: [], keys, notes: [] };
  const below = { x: area.x + area.width / 2, y: area.y + area.height / 2 + 16 };
  const comparison = label('comparison', below, text.lazy(picture.now, event.at), 'caption', 'middle');
  return { backdrop: [shape('tray', 'zone', area), comparison], keys, notes: [] };
}

/** The time axis above; below it the expires dict, the sample and the gauges. A phone stacks all three. */
export function layOutExpiry(size: Size, moment: Moment): Scene {
  const isNarrow = size.width < NARROW_WIDTH;
  const trayHeight = isNarrow ? 96 : size.height >= 320 ? 78 : 61;
  const gaugesHeight = isNarrow ? STRIP_ROW + 14 : 0;
  const lowerHeight = STRIP_ROW + trayHeight + gaugesHeight + 4;
  const axisHeight = clamp(size.height - lowerHeight - 6, LEAST_AXIS_HEIGHT, 380);
  const width = isNarrow ? size.width : size.width - GAUGES_WIDTH - 28;
  const y = axisHeight + 6;

  const axis = layOutAxis({ x: 0, y: 0, width: size.width, height: axisHeight }, moment);
  const held = tray({ x: 0, y: y + STRIP_ROW, width, height: trayHeight }, axis, moment);
  const gaugesArea = isNarrow
    ? { x: 0, y: y + STRIP_ROW + trayHeight + 6, width, height: gaugesHeight }
    : { x: size.width - GAUGES_WIDTH, y, width: GAUGES_WIDTH, height: lowerHeight };
  return {
    height: y + lowerHeight,
    backdrop: [
      ...axis.backdrop,
      ...bucketStrip({ x: 0, y, width, height: STRIP_ROW }, moment),
      ...held.backdrop,
      ...gauges(gaugesArea, moment),
    ],
    keys: [...axis.keys, ...held.keys],
    notes: held.notes,
  };
}
