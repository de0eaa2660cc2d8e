import type { Candidate, RankedKey } from '../../../engine/frames/eviction';
import { formatByteSize } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import type { Size } from '../definition';
import type { Point } from '../kit/drawing';
import { type Area, chip, label, type Mark, type Scene, shape, textWidth } from '../marks/mark';
import { labels } from './labels';
import { layOutMemory, MEMORY_HEIGHT } from './memory-layout';
import { keyTip, measureText, type Moment, sampleOf, victimOf } from './moment';
import { arrangePanels, cell, HEADING_ROW, type Panel, type Panels, POOL_SLOTS } from './panels';
import { formatMeasure, hasPool, isSameKey, rankedOf, verdictOn } from './policy';
import { layOutTally } from './tally-layout';
import { EXACT } from './text';

const OVERVIEW_ROW = 16;
const LEAST_ROW_HEIGHT = 19;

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

/** What the exact order goes by. Idle times are in whole seconds, to compare with those that Redis samples. */
function exactFigure({ exact, order }: RankedKey, { language }: Moment): string {
  const value = order === 'LRU' && exact >= 1000 ? exact - (exact % 1000) : exact;
  return `${order === 'LFU' ? '×' : ''}${formatMeasure(value, order, language)}`;
}

type Origin = (candidate: Candidate) => Point | undefined;

/** The coldest keys in their exact order. If there are more, a strip shows where those in play rank among all. */
function addKeyspace(scene: Scene, whole: Panel, moment: Moment): Origin {
  const { picture, language } = moment;
  const text = labels[language];
  const { candidateCount } = picture;
  const { order } = picture;
  const title = picture.policy.startsWith('volatile')
    ? text.volatileKeys(candidateCount)
    : text.keys(candidateCount);
  scene.backdrop.push(...heading('keys', whole, title, text.orders[order], text.orderTip));
  if (candidateCount === 0) {
    scene.backdrop.push(shape('no-keys', 'zone', whole));
    scene.notes.push({ ...whole, text: text.noKeys });
  }

  const rowsNeeded = Math.ceil(candidateCount / whole.columns);
  const overflows = rowsNeeded > Math.floor((whole.height + 2) / LEAST_ROW_HEIGHT);
  const height = whole.height - OVERVIEW_ROW;
  const panel = overflows
    ? { ...whole, height, rows: Math.min(whole.rows + 2, Math.floor((height + 2) / LEAST_ROW_HEIGHT)) }
    : { ...whole, rows: Math.max(whole.rows, rowsNeeded) };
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
      figure: isGone ? text.gone : measureText(candidate, moment),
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
    ...heading('sample', panels.sample, text.sample(picture.sampleSize), '', text.sampleTip),
    ...heading('pool', panels.pool, text.pool(picture.pool.length), text.poolOrder, text.poolTip),
    ...slots(panels.sample, 'sample-slot', Math.min(picture.sampleSize, shown)),
    ...slots(panels.pool, 'pool-slot', POOL_SLOTS),
  );
  const under = cell(panels.sample, Math.min(picture.sampleSize, rows - 1));
  const caption = sample.length > shown ? text.more(sample.length - shown) : text.measures[picture.order];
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
    ...heading('ideal', panels.ideal, EXACT[language][picture.order], '', text.orderTip),
    shape('victim-slot', 'zone', panels.victim),
    shape('ideal-slot', 'zone', panels.ideal),
  );
  if (victim) {
    const isDeleted = event?.kind === 'evicted';
    const figure = hasPool(picture) ? measureText(victim, moment) : '';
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
  const differs = victim && verdictOn(picture, victim) === 'tie' ? text.ties : text.differs;
  const note = !ranked ? text.next : ranked === ideal ? text.agrees : differs;
  scene.backdrop.push(caption('ideal-note', panels.ideal, note));
}

export function layOutEviction(size: Size, moment: Moment): Scene {
  const { picture, event, language } = moment;
  const panels = arrangePanels(size, hasPool(picture));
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
  scene.backdrop.push(
    ...panels.arrows.map((point, index) => label(`arrow:${index}`, point, '→', 'caption', 'middle')),
  );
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
