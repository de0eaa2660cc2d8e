import type { Bytes } from '../../../base/bytes';
import type {
  Bounds,
  GeoCell,
  GeoCellPicture,
  GeoEvent,
  GeoNote,
  GeoPicture,
  GeoPointPicture,
  GeoShape,
  Position,
} from '../../../frames/readings';
import { DEGREE, EARTH_RADIUS } from '../../../structures/earth';
import {
  boundsOf,
  cellAt,
  FINEST_STEP,
  hashOf,
  positionOf,
  scoreAt,
  scoresOf,
  WORLD,
} from '../../../structures/geohash';
import type { ZsetValue } from '../../../values/zset';
import { SkiplistZset } from '../../../values/zset-skiplist';
import { type Moment, outlineOf } from './encoding';

const POINTS_SHOWN = 150;
const POINTS_WALKED = 6000;
/** The halvings that get a frame, before the last. */
const STEPS_SHOWN = [1, 2, 3, 4, 5, 6];
const EDGE_POINTS = 64;
/** In degrees, around a lone point. */
const LEAST_MARGIN = 0.0005;

type NoteOf<Kind> = Extract<GeoNote, { kind: Kind }>;

function point(member: Bytes, score: number, state: GeoPointPicture['state']): GeoPointPicture {
  return { member, score, state, ...positionOf(score) };
}

/** A sample of the members, together with the `featured` ones. */
function pointsOf(zset: ZsetValue, featured: GeoPointPicture[]): GeoPointPicture[] {
  const points = new Map<Bytes, GeoPointPicture>();
  const stride = Math.ceil(Math.min(zset.length, POINTS_WALKED) / POINTS_SHOWN);
  let walked = 0;
  zset.forEach((member, score) => {
    if (walked % stride === 0) points.set(member, point(member, score, 'rest'));
    return ++walked < POINTS_WALKED;
  });
  for (const one of featured) points.set(one.member, one);
  return [...points.values()];
}

/** Without the rehash step that a lookup would take. */
function peekScore({ store }: ZsetValue, member: Bytes): number | null {
  if (!(store instanceof SkiplistZset)) return store.score(member);
  const entry = store.table.dict.peek(member);
  return entry === null ? null : store.list.nodes.score(entry.value);
}

function enclosing(positions: Position[]): Bounds {
  const longitudes = positions.map(({ longitude }) => longitude);
  const latitudes = positions.map(({ latitude }) => latitude);
  return {
    west: Math.min(...longitudes) - LEAST_MARGIN,
    east: Math.max(...longitudes) + LEAST_MARGIN,
    south: Math.min(...latitudes) - LEAST_MARGIN,
    north: Math.max(...latitudes) + LEAST_MARGIN,
  };
}

function pictureCell(cell: GeoCell, name: string, state: GeoCellPicture['state']): GeoCellPicture {
  return { id: `${cell.step} ${cell.column} ${cell.row}`, name, state, ...boundsOf(cell), ...scoresOf(cell) };
}

export function pictureGeo(zset: ZsetValue, featured: GeoPointPicture[] = []): GeoPicture {
  const points = pointsOf(zset, featured);
  return { kind: 'geo', ...outlineOf(zset), viewport: enclosing(points), points, cells: [], area: [] };
}

/** The map closes in on the place: each frame shows one cell's four quarters, and the one that is taken. */
function halvings(zset: ZsetValue, { member, position }: NoteOf<'geo-add'>, isFirst: boolean): Moment[] {
  const score = scoreAt(position);
  // NX or XX has kept this position out.
  if (peekScore(zset, member) !== score) return [];
  const whole = pictureGeo(zset, [point(member, score, 'new')]);
  const eventAt = (step: number): GeoEvent => ({
    kind: 'halve',
    member,
    position,
    step,
    bits: hashOf(cellAt(position, step))
      .toString(2)
      .padStart(2 * step, '0'),
    score: step === FINEST_STEP ? score : null,
  });
  const closingIn = (isFirst ? STEPS_SHOWN : []).map((step): Moment => {
    const taken = cellAt(position, step);
    const quarters = [0, 1, 2, 3].map((index) => {
      const [column, row] = [taken.column ^ (index & 1), taken.row ^ (index >> 1)];
      return pictureCell(
        { step, column, row },
        `${column & 1}${row & 1}`,
        index === 0 ? 'current' : 'waiting',
      );
    });
    const parent = cellAt(position, step - 1);
    const cells = [pictureCell(parent, '', 'done'), ...quarters];
    return { event: eventAt(step), picture: { ...whole, viewport: boundsOf(parent), cells } };
  });
  return [...closingIn, { event: eventAt(FINEST_STEP), picture: whole }];
}

/** Up the eastern edge and down the western. On a flat map, a circle or box widens towards the pole. */
function edgeOf(shape: GeoShape): Position[] {
  const { longitude, latitude } = shape.centre;
  const reach = Math.min(('radius' in shape ? shape.radius : shape.height / 2) / EARTH_RADIUS, Math.PI);
  const haversine = (angle: number): number => Math.sin(Math.min(angle, Math.PI) / 2) ** 2;
  const eastern = Array.from({ length: EDGE_POINTS / 2 + 1 }, (_, index) => {
    const rise = -Math.cos((2 * Math.PI * index) / EDGE_POINTS) * reach;
    const at = Math.max(WORLD.south, Math.min(latitude + rise / DEGREE, WORLD.north));
    const share =
      'radius' in shape
        ? (haversine(reach) - haversine((at - latitude) * DEGREE)) / Math.cos(latitude * DEGREE)
        : haversine(shape.width / 2 / EARTH_RADIUS) / Math.cos(at * DEGREE);
    const across = 2 * Math.asin(Math.sqrt(Math.max(0, Math.min(share / Math.cos(at * DEGREE), 1))));
    return { longitude: longitude + across / DEGREE, latitude: at };
  });
  const western = eastern.map((east) => ({ ...east, longitude: 2 * longitude - east.longitude }));
  return [...eastern, ...western.reverse()];
}

function searchSteps(zset: ZsetValue, { shape, cells, tallies, examined }: NoteOf<'geo-search'>): Moment[] {
  const turn = (longitude: number): number => Math.round((shape.centre.longitude - longitude) / 360) * 360;
  const placed = cells.map((cell, index) => {
    const { west, east, ...rest } = pictureCell(cell, String(index + 1), 'waiting');
    const shift = turn((west + east) / 2);
    return { ...rest, west: west + shift, east: east + shift };
  });
  const area = edgeOf(shape);
  const corners = placed.flatMap(({ west, east, south, north }) => [
    { longitude: west, latitude: south },
    { longitude: east, latitude: north },
  ]);
  const viewport = enclosing([...corners, ...area]);
  const whole = pictureGeo(
    zset,
    examined.map(({ member, score }) => point(member, score, 'rest')),
  );
  const verdicts = new Map(examined.map((one) => [one.member, one]));

  const momentAt = (current: number, event: GeoEvent): Moment => {
    const points = whole.points.map((one): GeoPointPicture => {
      const verdict = verdicts.get(one.member);
      const state =
        verdict === undefined || verdict.cell > current ? 'rest' : verdict.isKept ? 'kept' : 'rejected';
      return { ...one, state, longitude: one.longitude + turn(one.longitude) };
    });
    const shown = placed.map((cell, index): GeoCellPicture => {
      if (index > current || index >= tallies.length) return cell;
      return { ...cell, state: index === current ? 'current' : 'done', tally: tallies[index] };
    });
    return { event, picture: { ...whole, viewport, area, points, cells: shown } };
  };
  const total = (of: 'seen' | 'kept'): number => tallies.reduce((sum, tally) => sum + tally[of], 0);
  return [
    momentAt(-1, { kind: 'cover', shape, step: cells[0].step, cells: cells.length }),
    ...tallies.map((tally, cell) =>
      momentAt(cell, { kind: 'sweep', cell, ...scoresOf(cells[cell]), ...tally }),
    ),
    momentAt(cells.length, { kind: 'gather', seen: total('seen'), kept: total('kept') }),
  ];
}

/** Only the first member that a step adds is followed through its halvings. */
export function geoMoments(zset: ZsetValue, note: GeoNote, isFirst: boolean): Moment[] {
  if (note.kind === 'geo-add') return halvings(zset, note, isFirst);
  if (note.kind === 'geo-search') return searchSteps(zset, note);
  const named = note.members.slice(0, POINTS_SHOWN).flatMap((member) => {
    const score = peekScore(zset, member);
    return score === null ? [] : [point(member, score, 'named')];
  });
  return [{ event: { kind: 'locate' }, picture: pictureGeo(zset, named) }];
}
