import type { Journey, Outcome, Place } from '../../../engine/labs/traffic/picture';
import type { Meaning } from '../../theme/meaning';

export const FLOW_HEIGHT = 160;
const NARROWEST_SERVICE = 106;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Boxes = Record<Place | 'clients', Box>;
/** Requests travel this far above the middle of a wire, and replies as far below it. */
const LANE_OFFSET = 9;

type Position = [x: number, y: number];

export function boxesFor(width: number): Boxes {
  const box = (from: number, to: number, y: number, height: number): Box => ({
    x: 1 + from * (width - 2),
    width: (to - from) * (width - 2),
    y,
    height,
  });
  const services = 1 - Math.max(0.27, NARROWEST_SERVICE / width);
  return {
    clients: box(0, 0.15, 16, 56),
    app: box(0.31, 0.42, 16, 56),
    waiting: box(0.2, 0.42, 110, 30),
    redis: box(services, 1, 2, 56),
    pool: box(services - 0.22, services, 110, 30),
    database: box(services, 1, 94, 62),
  };
}

export function centreOf({ x, y, width, height }: Box): Position {
  return [x + width / 2, y + height / 2];
}

/** Each is a path around its own origin. Shapes tell them apart without their colours. */
export const MARKS = {
  product: { meaning: 'rest', shape: 'm-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0' },
  hotProduct: {
    meaning: 'examined',
    shape: 'm0-6l1.8 4.2l4.2 1.8l-4.2 1.8l-1.8 4.2l-1.8-4.2l-4.2-1.8l4.2-1.8z',
  },
  madeUp: { meaning: 'examined', shape: 'm0-4.5l4.5 8h-9z' },
  cached: { meaning: 'new', shape: 'm-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0' },
  old: { meaning: 'expired', shape: 'm-4-4h8l-8 8h8z' },
  queried: { meaning: 'moving', shape: 'm-3.5-3.5h7v7h-7z' },
  turnedAway: { meaning: 'examined', shape: 'm-4.5-1h9v2h-9z' },
  degraded: { meaning: 'rest', shape: 'm0-5l5 5l-5 5l-5-5z' },
  failed: { meaning: 'evicted', shape: 'm-4-4l8 8m0-8l-8 8' },
} satisfies Record<string, { meaning: Meaning; shape: string }>;

export type Mark = keyof typeof MARKS;

export const MARK_OF: Record<Outcome, Mark> = {
  hit: 'cached',
  local: 'cached',
  waited: 'cached',
  oldCopy: 'old',
  database: 'queried',
  turnedAway: 'turnedAway',
  degraded: 'degraded',
  shed: 'failed',
  timedOut: 'failed',
};

/** A journey as it is drawn. */
export interface Route {
  legs: { from: Position; to: Position; startMs: number; mark: Mark }[];
  endMs: number;
}

/** Spreads successive numbers evenly from −0.5 to 0.5. */
function scatter(index: number, step: number): number {
  return ((index * step) % 1) - 0.5;
}

/**
 * A hop over the network is far too quick to see, so each is drawn as taking `hopMs`. The stop where the request
 * spent longest keeps its true time, so the marks in a queue agree with its count.
 */
export function routeOf(
  { stops, outcome, wants }: Journey,
  index: number,
  boxes: Boxes,
  hopMs: number,
): Route {
  const stays = stops.map(({ atMs }, stop) => (stops[stop + 1]?.atMs ?? atMs) - atMs);
  const longest = stays.lastIndexOf(Math.max(...stays));
  const lastAsked = stops.findLastIndex(({ place }) => place === 'pool' || place === 'database');
  const isDecidedInApp = outcome === 'shed' || outcome === 'degraded' || outcome === 'timedOut';
  const answeredAt = lastAsked >= 0 ? lastAsked : Math.max(0, stops.length - (isDecidedInApp ? 1 : 2));
  const arrivals = [...stops, { place: 'clients' as const, atMs: stops[stops.length - 1].atMs }];
  const positionIn = (place: keyof Boxes, leg: number): Position => {
    const [x, y] = centreOf(boxes[place]);
    if (place === 'waiting' || place === 'pool') {
      return [x + scatter(index, 0.618) * (boxes[place].width - 12), y + scatter(index, 0.755) * 20];
    }
    const isReply = arrivals[leg].place === 'clients' || (leg > 0 && arrivals[leg].place === 'app');
    return [x, y + (isReply ? LANE_OFFSET : -LANE_OFFSET) + scatter(index, 0.755) * 9];
  };
  const legs = arrivals.map(({ place, atMs }, stop) => ({
    from: positionIn(stop === 0 ? 'clients' : arrivals[stop - 1].place, stop),
    to: positionIn(place, stop),
    startMs: atMs + (stop - longest - 1) * hopMs,
    mark: stop > answeredAt ? MARK_OF[outcome] : wants,
  }));
  return { legs, endMs: legs[legs.length - 1].startMs + hopMs };
}

/** One path for each kind of mark, through all the requests that are under way. */
export function marksAt(routes: Route[], atMs: number, hopMs: number): Partial<Record<Mark, string>> {
  const paths: Partial<Record<Mark, string>> = {};
  for (const { legs, endMs } of routes) {
    if (atMs < legs[0].startMs || atMs >= endMs) continue;
    const { from, to, startMs, mark } = legs.findLast((leg) => leg.startMs <= atMs)!;
    const share = Math.min(1, (atMs - startMs) / hopMs);
    const [x, y] = from.map((value, axis) => (value + (to[axis] - value) * share).toFixed(1));
    paths[mark] = `${paths[mark] ?? ''}M${x} ${y}${MARKS[mark].shape}`;
  }
  return paths;
}
