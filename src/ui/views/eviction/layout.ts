import type { Candidate, RankedKey } from '../../../engine/frames/eviction';
import { formatByteSize } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import type { Size } from '../definition';
import type { Point } from '../kit/drawing';
import {
  type Area,
  cellOf,
  chip,
  clamp,
  label,
  LINE_HEIGHT,
  type Mark,
  NARROW_WIDTH,
  type Scene,
  shape,
  textWidth,
} from '../marks/mark';
import { labels } from './labels';
import { layOutMemory, MEMORY_HEIGHT } from './memory-layout';
import { keyTip, measureText, type Moment, sampleOf, victimOf } from './moment';
import { hasPool, isSameKey, orderOf, rankedOf } from './policy';
import { layOutTally } from './tally-layout';
import { EXACT } from './text';

const POOL_SLOTS = 16;
const POOL_ROWS = 8;
const HEADING_ROW = 22;
const OVERVIEW_ROW = 16;
const LEAST_CHIP_WIDTH = 116;

/** A heading with a grid of chips under it, filled column by column. */
interface Panel extends Area {
  columns: number;
  rows: number;
}

interface Panels {
  keys: Panel;
  sample: Panel;
  pool: Panel;
  victim: Panel;
  ideal: Panel;
  /** Stands in for the sample and the pool under a policy that has neither. */
  middle: Area;
  height: number;
}

function cell(panel: Panel, index: number): Area {
  return cellOf(panel, panel.columns, panel.rows, Math.floor(index / panel.rows), index % panel.rows);
}

/** Left to right, in the order in which a key travels. */
function widePanels({ width, height }: Size): Panels {
  const gap = width >= 900 ? 26 : 14;
  const y = MEMORY_HEIGHT + HEADING_ROW + 2;
  const rowHeight = clamp(Math.floor((height - y - 2) / POOL_ROWS), 18, 34);
  const columns = clamp(Math.floor((width - 3 * gap) / 132 - 4.2), 1, 4);
  const unit = (width - 3 * gap) / (columns + 4.2);
  const grid = { y, height: POOL_ROWS * rowHeight - 2, rows: POOL_ROWS };
  const keys = { ...grid, x: 0, width: columns * unit, columns };
  const sample = { ...grid, x: keys.width + gap, width: unit, columns: 1 };
  const pool = { ...grid, x: sample.x + unit + gap, width: 2 * unit, columns: 2 };
  const single = {
    x: width - 1.2 * unit,
    width: 1.2 * unit,
    height: Math.max(rowHeight - 2, 26),
    columns: 1,
    rows: 1,
  };
  return {
    keys,
    sample,
    pool,
    victim: { ...single, y },
    ideal: { ...single, y: y + Math.max(4 * rowHeight, 82) },
    middle: { ...grid, x: sample.x, width: 3 * unit + gap },
    height: y + grid.height + 4,
  };
}

function narrowPanels({ width, height }: Size): Panels {
  const rowHeight = 19;
  const fixed = MEMORY_HEIGHT + 3 * HEADING_ROW + POOL_ROWS * rowHeight + 58;
  const rows = clamp(Math.floor((height - fixed) / rowHeight), 3, 6);
  const columns = Math.max(2, Math.floor(width / LEAST_CHIP_WIDTH));
  const keys = { x: 0, y: MEMORY_HEIGHT + HEADING_ROW, width, height: rows * rowHeight + 6, columns, rows };
  const grid = {
    y: keys.y + keys.height + HEADING_ROW + 4,
    height: POOL_ROWS * rowHeight - 2,
    rows: POOL_ROWS,
  };
  const unit = (width - 12) / 3;
  const single = {
    y: grid.y + grid.height + HEADING_ROW + 4,
    width: width / 2 - 6,
    height: 24,
    columns: 1,
    rows: 1,
  };
  return {
    keys,
    sample: { ...grid, x: 0, width: unit, columns: 1 },
    pool: { ...grid, x: unit + 12, width: 2 * unit, columns: 2 },
    victim: { ...single, x: 0 },
    ideal: { ...single, x: width / 2 + 6 },
    middle: { ...grid, x: 0, width },
    height: single.y + single.height + LINE_HEIGHT + 4,
  };
}

/** The caption is left out where it would touch the title. */
function heading(id: string, area: Area, title: string, caption = '', tip = `${title}\n${caption}`): Mark[] {
  const y = area.y - HEADING_ROW / 2 - 1;
  const marks = [label(`${id}-title`, { x: area.x, y }, title, 'heading', 'start', { tip })];
  if (caption === '' || 0.9 * (textWidth(title, 13) + textWidth(caption)) + 8 > area.width) return marks;
  return [
    ...marks,
    label(`${id}-caption`, { x: area.x + area.width, y }, caption, 'caption', 'end', { tip }),
  ];
}

function meaningOf(key: RankedKey, moment: Moment): Meaning {
  const victim = victimOf(moment);
  if (victim && isSameKey(victim, key)) return 'evicted';
  if (sampleOf(moment).some((other) => isSameKey(other, key))) return 'examined';
  return hasPool(moment.picture) && moment.picture.pool.some((other) => isSameKey(other, key))
    ? 'moving'
    : 'rest';
}

type Origin = (candidate: Candidate) => Point | undefined;

/** The coldest keys in their exact order. If there are more, a strip shows where those in play rank among all. */
function addKeyspace(scene: Scene, whole: Panel, moment: Moment): Origin {
  const { picture, language } = moment;
  const text = labels[language];
  const { candidateCount } = picture;
  const order = orderOf(picture);
  const title = picture.policy.startsWith('volatile')
    ? text.volatileKeys(candidateCount)
    : text.keys(candidateCount);
  scene.backdrop.push(...heading('keys', whole, title, text.orders[order], text.orderTip));
  if (candidateCount === 0) {
    scene.backdrop.push(shape('no-keys', 'zone', whole));
    scene.notes.push({ ...whole, text: text.noKeys });
  }

  const overflows = candidateCount > whole.columns * whole.rows;
  const height = whole.height - OVERVIEW_ROW;
  const panel = overflows
    ? { ...whole, height, rows: Math.min(whole.rows, Math.floor((height + 2) / 18)) }
    : whole;
  const shown = overflows ? panel.columns * panel.rows - 1 : candidateCount;
  const strip = { ...whole, y: whole.y + height + 6, height: OVERVIEW_ROW - 6 };
  const stripPoint = ({ rank }: RankedKey): Point => ({
    x: strip.x + (rank / candidateCount) * (strip.width - 4),
    y: strip.y,
  });
  if (overflows) {
    const last = cell(panel, shown);
    const middle = { x: last.x + last.width / 2, y: last.y + last.height / 2 };
    scene.backdrop.push(
      label('more', middle, text.more(candidateCount - shown), 'caption', 'middle'),
      shape('overview', 'slot', strip, { tip: `${text.coldest} → ${text.hottest}` }),
    );
  }
  for (const key of picture.keys) {
    const name = `${key.db}:${key.key}`;
    const look = { meaning: meaningOf(key, moment), tip: keyTip(key, moment) };
    if (key.rank < shown) {
      const figure = exactFigure(key, moment);
      scene.keys.push(chip(cell(panel, key.rank), { id: `key:${name}`, key: key.key, figure, ...look }));
    }
    if (overflows && look.meaning !== 'rest') {
      scene.keys.push(
        shape(`rank:${name}`, 'solid', { ...stripPoint(key), width: 4, height: strip.height }, look),
      );
    }
  }
  return (candidate) => {
    const key = rankedOf(picture, candidate);
    return key && (key.rank < shown ? cell(panel, key.rank) : stripPoint(key));
  };
}

function wholeSeconds(ms: number): number {
  return ms < 1000 ? ms : Math.floor(ms / 1000) * 1000;
}

/** A sampled key is one entry from the sample, through the pool, to its end. */
function entryId({ db, key, measure }: Candidate): string {
  return `entry:${db}:${measure}:${key}`;
}

function addSampleAndPool(scene: Scene, panels: Panels, originOf: Origin, moment: Moment): void {
  const { picture, event, language } = moment;
  const text = labels[language];
  const entry = (place: Area, candidate: Candidate, part: string, meaning: Meaning): Mark => {
    const isGone = part === 'pool' && rankedOf(picture, candidate) === undefined;
    return chip(place, {
      id: `${isGone ? 'gone-' : ''}${entryId(candidate)}`,
      part,
      key: candidate.key,
      meaning: isGone ? 'expired' : meaning,
      isDeleted: isGone,
      figure: isGone ? text.gone : measureText(candidate.measure, moment),
      tip: `${keyTip(candidate, moment, true)}${isGone ? `\n${text.goneTip}` : ''}`,
      from: originOf(candidate),
    });
  };

  // Among equal entries the newcomer stands lowest, which is first in the picture's pool.
  const arriving = event?.kind === 'pool' ? [...event.admitted] : [];
  const pooled = picture.pool.map((candidate, index) => {
    const arrival = arriving.findIndex((other) => entryId(other) === entryId(candidate));
    if (arrival >= 0) arriving.splice(arrival, 1);
    return entry(
      cell(panels.pool, picture.pool.length - 1 - index),
      candidate,
      'pool',
      arrival >= 0 ? 'examined' : 'moving',
    );
  });
  scene.keys.push(...pooled.reverse());

  const sample = sampleOf(moment);
  const { rows } = panels.sample;
  const shown = sample.length > rows ? rows - 1 : rows;
  const hasMoved = (candidate: Candidate): boolean =>
    event?.kind === 'pool' &&
    [event.admitted, picture.pool].every((group) =>
      group.some((other) => entryId(other) === entryId(candidate)),
    );
  sample.slice(0, shown).forEach((candidate, index) => {
    if (hasMoved(candidate)) return;
    scene.keys.push(
      entry(cell(panels.sample, index), candidate, 'sample', event?.kind === 'pool' ? 'rest' : 'examined'),
    );
  });

  const slots = (panel: Panel, name: string, count: number): Mark[] =>
    Array.from({ length: count }, (_, index) => shape(`${name}:${index}`, 'zone', cell(panel, index)));
  scene.backdrop.push(
    ...heading(
      'sample',
      panels.sample,
      text.sample(picture.sampleSize),
      '',
      `maxmemory-samples\n${text.measures[orderOf(picture)]}`,
    ),
    ...heading('pool', panels.pool, text.pool(picture.pool.length), text.poolOrder),
    ...slots(panels.sample, 'sample-slot', Math.min(picture.sampleSize, shown)),
    ...slots(panels.pool, 'pool-slot', POOL_SLOTS),
  );
  const under = cell(panels.sample, Math.min(picture.sampleSize, rows - 1));
  const caption = sample.length > shown ? text.more(sample.length - shown) : text.measures[orderOf(picture)];
  if (picture.sampleSize < rows || sample.length > shown) {
    const point = { x: under.x + under.width, y: under.y + under.height / 2 };
    scene.backdrop.push(label('sample-note', point, caption, 'caption', 'end'));
  }
}

/** Redis's victim, beside the key that the exact algorithm would take. */
function addVerdict(scene: Scene, panels: Panels, originOf: Origin, moment: Moment): void {
  const { picture, event, language } = moment;
  const text = labels[language];
  const victim = victimOf(moment);
  const ranked = victim && rankedOf(picture, victim);
  const caption = (id: string, { x, y, height }: Panel, words: string): Mark =>
    label(id, { x, y: y + height + 12 }, words);
  scene.backdrop.push(
    ...heading('victim', panels.victim, text.victim),
    ...heading('ideal', panels.ideal, EXACT[language][orderOf(picture)], '', text.orderTip),
    shape('victim-slot', 'zone', panels.victim),
    shape('ideal-slot', 'zone', panels.ideal),
  );
  if (victim) {
    const isDeleted = event?.kind === 'evicted';
    const figure = hasPool(picture) ? measureText(victim.measure, moment) : '';
    const look = { figure, isDeleted, tip: keyTip(victim, moment, true), from: originOf(victim) };
    scene.keys.push(
      chip(panels.victim, {
        id: entryId(victim),
        part: 'victim',
        key: victim.key,
        meaning: 'evicted',
        ...look,
      }),
    );
    if (isDeleted)
      scene.backdrop.push(
        caption('victim-note', panels.victim, text.freed(formatByteSize(event.freedBytes))),
      );
    else if (ranked) scene.backdrop.push(caption('victim-note', panels.victim, text.place(ranked.rank + 1)));
  }
  const ideal = picture.keys.at(0);
  if (!ideal) return;
  const look = {
    key: ideal.key,
    meaning: 'rest',
    tip: keyTip(ideal, moment),
    from: originOf(ideal),
  } as const;
  scene.keys.push(
    chip(panels.ideal, { id: `ideal:${ideal.db}:${ideal.key}`, figure: exactFigure(ideal, moment), ...look }),
  );
  scene.backdrop.push(
    caption('ideal-note', panels.ideal, !ranked ? text.next : ranked === ideal ? text.agrees : text.differs),
  );
}

function exactFigure({ exact }: RankedKey, moment: Moment): string {
  const order = orderOf(moment.picture);
  return order === 'LFU'
    ? `×${measureText(exact, moment)}`
    : measureText(order === 'LRU' ? wholeSeconds(exact) : exact, moment);
}

export function layOutEviction(size: Size, moment: Moment): Scene {
  const { picture, event, language } = moment;
  const panels = size.width < NARROW_WIDTH ? narrowPanels(size) : widePanels(size);
  const scene: Scene = {
    height: panels.height,
    backdrop: layOutMemory(size.width, moment),
    keys: [],
    notes: [],
  };
  if (event?.kind === 'tally') {
    const area = { x: 0, y: MEMORY_HEIGHT + 2, width: size.width, height: panels.height - MEMORY_HEIGHT - 2 };
    return { ...scene, backdrop: [...scene.backdrop, ...layOutTally(area, event, moment)] };
  }
  const originOf = addKeyspace(scene, panels.keys, moment);
  // The victim comes first: if its key is in the pool twice, it is the entry that was ahead.
  addVerdict(scene, panels, originOf, moment);
  if (hasPool(picture)) {
    addSampleAndPool(scene, panels, originOf, moment);
  } else {
    scene.backdrop.push(shape('no-pool', 'zone', panels.middle));
    scene.notes.push({
      ...panels.middle,
      text: labels[language][picture.policy === 'noeviction' ? 'noeviction' : 'random'],
    });
  }
  return scene;
}
