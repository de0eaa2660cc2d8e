import type { Bytes } from '../../../engine/base/bytes';
import type { Deadline, ExpiryEvent, ExpiryPicture } from '../../../engine/frames/expiry';
import { formatDuration, formatNumber, type Language } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import type { Point } from '../kit/drawing';
import { columnsOf, keyLabel } from '../kit/labels';
import {
  type Area,
  chip,
  chipWidth,
  clamp,
  label,
  LINE_HEIGHT,
  type Mark,
  shape,
  textWidth,
} from '../marks/mark';
import { shortTime } from '../marks/short-time';
import { censusOf, isDead } from './census';
import { labels } from './labels';
import { fitScale, nowShares, packLanes, roundTime, type TimeScale } from './time-scale';

export interface Moment {
  picture: ExpiryPicture;
  event: ExpiryEvent | null;
  language: Language;
}

export interface Axis {
  backdrop: Mark[];
  keys: Mark[];
  pointOf: (deadline: Deadline) => Point;
}

const TICK_ROW = 24;
const CHIP_GAP = 4;
const NOW_CLEARANCE = 4;
/** Best first. Chips that fill more of the plot than `fullest` would slide too far from their deadlines. */
const CHIP_STYLES = [
  { height: 28, nameColumns: 18, showsTimes: true, fullest: 0.3 },
  { height: 21, nameColumns: 14, showsTimes: true, fullest: 0.5 },
  { height: 21, nameColumns: 12, showsTimes: false, fullest: 0.62 },
  { height: 17, nameColumns: 8, showsTimes: false, fullest: 0.85 },
];
const BIN_WIDTH = 26;
const MOST_CHIPS = 160;
const WIDTH_FOR_ONE_HEADER_ROW = 760;

export function signedTime(ms: number, language: Language): string {
  return `${ms < 0 ? '−' : '+'}${shortTime(Math.abs(ms), language)}`;
}

export function deadlineTip({ key, at }: Deadline, { picture, language }: Moment): string {
  const text = labels[language];
  const time = formatDuration(Math.abs(at - picture.now), language);
  const state = isDead({ key, at }, picture.now) ? text.diedAgo(time) : text.diesIn(time);
  return [keyLabel(key, 80), state, text.deadline(at)].join('\n');
}

/** The keys that Redis is looking at. They leave the axis for the tray below it. */
export function keysInHand(event: ExpiryEvent | null): Deadline[] {
  return event?.kind === 'round' ? event.sample : event?.kind === 'lazy' ? [event] : [];
}

interface Placement {
  scale: TimeScale;
  areas: Map<Deadline, Area>;
  showsTimes: boolean;
}

/** The most generous chips that fit, or null if even the smallest do not. */
function placeChips(
  deadlines: Deadline[],
  plot: Area,
  { picture: { now }, language }: Moment,
): Placement | null {
  const offsets = deadlines.map(({ at }) => at - now);
  const longestName = Math.max(1, ...deadlines.map(({ key }) => columnsOf(keyLabel(key, 20))));
  const timeColumns = Math.max(8, ...offsets.map((ms) => columnsOf(signedTime(ms, language))));
  const sides = [
    { direction: -1, keys: deadlines.filter((key) => isDead(key, now)).reverse() },
    { direction: 1, keys: deadlines.filter((key) => !isDead(key, now)) },
  ];
  for (const { height, nameColumns, showsTimes, fullest } of CHIP_STYLES) {
    const width = chipWidth(height, Math.min(longestName, nameColumns), showsTimes ? timeColumns : 0);
    const pitch = width + CHIP_GAP;
    const lanes = Math.floor((plot.height - CHIP_GAP) / (height + 3));
    if (deadlines.length * pitch > fullest * plot.width * lanes) continue;
    for (const share of nowShares(offsets)) {
      const scale = fitScale(offsets, plot.width, share, pitch);
      const areas = new Map<Deadline, Area>();
      for (const { direction, keys } of sides) {
        const room = direction < 0 ? scale.nowX : plot.width - scale.nowX;
        const wanted = keys.map(({ at }) =>
          Math.max(0, Math.abs(at - now) * scale.pixelsPerMs - NOW_CLEARANCE),
        );
        packLanes(wanted, pitch, lanes, room - NOW_CLEARANCE)?.forEach(({ distance, lane }, index) => {
          const edge = scale.nowX + direction * (distance + NOW_CLEARANCE);
          const y = plot.y + plot.height - CHIP_GAP - (lane + 1) * (height + 3);
          areas.set(keys[index], { x: direction < 0 ? edge - width : edge, y, width, height });
        });
      }
      if (areas.size === deadlines.length) return { scale, areas, showsTimes };
    }
  }
  return null;
}

function meaningOf(deadline: Deadline, { picture, event }: Moment): Meaning {
  if (isDead(deadline, picture.now)) return 'expired';
  return event?.kind === 'set' && event.key === deadline.key ? 'new' : 'rest';
}

function countText(count: number, { picture, language }: Moment): string {
  return `${censusOf(picture).isEstimate ? labels[language].about : ''}${formatNumber(count, 0)}`;
}

/** Bins start at "now", so that none holds both dead and living keys. */
function histogram(plot: Area, scale: TimeScale, moment: Moment): Mark[] {
  const { picture, language } = moment;
  const text = labels[language];
  const { estimate } = censusOf(picture);
  const binMs = BIN_WIDTH / scale.pixelsPerMs;
  const counts = new Map<number, number>();
  for (const { at } of picture.deadlines) {
    const bin = Math.floor((at - picture.now) / binMs);
    counts.set(bin, (counts.get(bin) ?? 0) + 1);
  }
  const tallest = Math.max(...counts.values());
  const peakOf = (side: [number, number][]): number | undefined =>
    side.sort((a, b) => b[1] - a[1]).at(0)?.[0];
  const peaks = [
    peakOf([...counts].filter(([bin]) => bin < 0)),
    peakOf([...counts].filter(([bin]) => bin >= 0)),
  ];
  return [...counts].flatMap(([bin, count]) => {
    const height = Math.max(3, (count / tallest) * (plot.height - LINE_HEIGHT - 6));
    const area = {
      x: scale.nowX + bin * BIN_WIDTH + 2,
      y: plot.y + plot.height - height,
      width: BIN_WIDTH - 4,
      height,
    };
    const range = text.between(signedTime(bin * binMs, language), signedTime((bin + 1) * binMs, language));
    const keys = countText(estimate(count), moment);
    const bar = shape(`bin:${bin}`, 'box', area, {
      meaning: bin < 0 ? 'expired' : 'rest',
      tip: `${text.keys(keys)}\n${range}`,
    });
    if (!peaks.includes(bin)) return [bar];
    // The tallest bar on each side gives the scale. Its number keeps to that side of "now".
    const reach = textWidth(keys) / 2 + NOW_CLEARANCE;
    const [left, right] = bin < 0 ? [0, scale.nowX] : [scale.nowX, plot.width];
    const point = { x: clamp(area.x + area.width / 2, left + reach, right - reach), y: area.y - 10 };
    return [bar, label(`peak:${bin < 0}`, point, keys, 'caption', 'middle')];
  });
}

function ticks(plot: Area, { nowX, pixelsPerMs }: TimeScale, language: Language): Mark[] {
  const y = plot.y + plot.height;
  const widest = textWidth(signedTime(roundTime(plot.width / pixelsPerMs), language));
  const step = roundTime(Math.max(64, widest + 16) / pixelsPerMs);
  // Steps of seconds stay in seconds: "75 s" rather than "1.25 min".
  const format = step < 60_000 ? shortTime : formatDuration;
  const marks: Mark[] = [];
  for (let count = -Math.floor(nowX / pixelsPerMs / step); ; count++) {
    const x = nowX + count * step * pixelsPerMs;
    if (x > plot.width) return marks;
    const text = `${count < 0 ? '−' : '+'}${format(Math.abs(count) * step, language)}`;
    const reach = textWidth(text) / 2;
    if (count === 0 || x < reach || x + reach > plot.width) continue;
    marks.push(
      shape(`tick:${count * step}`, 'solid', { x, y, width: 1, height: 6 }),
      label(`time:${count * step}`, { x, y: y + 15 }, text, 'caption', 'middle'),
    );
  }
}

function frame(plot: Area, scale: TimeScale, moment: Moment): Mark[] {
  const { picture, language } = moment;
  const text = labels[language];
  const { dead, alive } = censusOf(picture);
  const bottom = plot.y + plot.height;
  const y = LINE_HEIGHT / 2 + 1;
  return [
    shape('past', 'zone', { ...plot, width: scale.nowX }),
    shape('axis', 'solid', { x: 0, y: bottom, width: plot.width, height: 1 }),
    ...ticks(plot, scale, language),
    shape('now', 'rule', { x: scale.nowX - 1, y: plot.y, width: 2, height: plot.height + 6 }),
    label('now-label', { x: scale.nowX, y: bottom + 15 }, text.now, 'heading', 'middle'),
    label('dead-count', { x: 0, y }, text.dead(countText(dead, moment)), 'heading'),
    label('alive-count', { x: plot.width, y }, text.alive(countText(alive, moment)), 'heading', 'end'),
  ];
}

/** A few keys are chips, each with a pin on the axis at its exact deadline. Many are a histogram. */
export function layOutAxis(area: Area, moment: Moment): Axis {
  const { picture, event, language } = moment;
  const { isEstimate } = censusOf(picture);
  const noticeRow = isEstimate && area.width < WIDTH_FOR_ONE_HEADER_ROW ? LINE_HEIGHT : 0;
  const top = area.y + LINE_HEIGHT + 2 + noticeRow;
  const plot = { ...area, y: top, height: area.y + area.height - TICK_ROW - top };
  const inHand = keysInHand(event);
  const handled = new Set<Bytes>(inHand.map(({ key }) => key));
  // A round's picture no longer has the keys that it deleted. Their places stay, so that nothing else shifts.
  const deleted = event?.kind === 'round' ? event.sample.filter((key) => key.expired) : [];
  const deadlines = [...picture.deadlines, ...deleted].sort(
    (a, b) => a.at - b.at || (a.key < b.key ? -1 : 1),
  );
  const offsets = deadlines.map(({ at }) => at - picture.now);

  const placement = isEstimate || deadlines.length > MOST_CHIPS ? null : placeChips(deadlines, plot, moment);
  const scale = placement?.scale ?? fitScale(offsets, plot.width, nowShares(offsets)[0], BIN_WIDTH);
  const pointOf = ({ at }: Deadline): Point => ({
    x: clamp(scale.nowX + (at - picture.now) * scale.pixelsPerMs, 0, plot.width),
    y: plot.y + plot.height,
  });
  const pin = (deadline: Deadline, meaning: Meaning): Mark => {
    const { x, y } = pointOf(deadline);
    const tip = deadlineTip(deadline, moment);
    return shape(
      `pin:${deadline.key}`,
      'solid',
      { x: x - 2, y: y - 4, width: 4, height: 9 },
      { meaning, tip },
    );
  };
  const backdrop = frame(plot, scale, moment);
  const keys = inHand.map((key) => pin(key, isDead(key, picture.now) ? 'evicted' : 'examined'));

  if (placement === null) {
    backdrop.push(...histogram(plot, scale, moment));
    if (event?.kind === 'set') keys.push(pin(event, 'new'));
  }
  if (isEstimate) {
    const notice = labels[language].sampled(picture.deadlines.length, picture.deadlineCount);
    backdrop.push(
      label('estimate', { x: plot.width / 2, y: top - LINE_HEIGHT / 2 - 1 }, notice, 'caption', 'middle'),
    );
  }
  for (const [deadline, place] of placement?.areas ?? []) {
    const { key, at } = deadline;
    const figure = placement?.showsTimes ? signedTime(at - picture.now, language) : '';
    const tip = deadlineTip(deadline, moment);
    if (handled.has(key)) {
      backdrop.push(chip(place, { id: `vacancy:${key}`, key, figure, tip, look: 'slot' }));
      continue;
    }
    const meaning = meaningOf(deadline, moment);
    const from = meaning === 'new' ? { x: scale.nowX, y: place.y } : undefined;
    keys.push(pin(deadline, meaning), chip(place, { id: `key:${key}`, key, meaning, figure, from, tip }));
  }
  return { backdrop, keys, pointOf };
}
