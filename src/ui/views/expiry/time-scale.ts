/** Maps milliseconds from now, negative in the past, to pixels. */
export interface TimeScale {
  nowX: number;
  pixelsPerMs: number;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const ROUND_TIMES = [
  ...[10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

/** The shortest round time that is at least this long. */
export function roundTime(ms: number): number {
  const days = 10 ** Math.max(0, Math.floor(Math.log10(ms / DAY))) * DAY;
  return [...ROUND_TIMES, days, 2 * days, 5 * days].find((time) => time >= ms) ?? 10 * days;
}

/** It zooms in steps, so that under a running clock the keys drift towards "now" and the axis holds still. */
export function fitScale(offsets: number[], width: number, nowShare: number, margin: number): TimeScale {
  const nowX = Math.round(width * nowShare);
  const fit = (room: number, reach: number): number => {
    const step = roundTime(reach / 3);
    return Math.max(room - margin, room / 4) / (Math.ceil(reach / step) * step);
  };
  const past = fit(nowX, Math.max(100, -Math.min(...offsets)));
  const future = fit(width - nowX, Math.max(SECOND, ...offsets));
  return { nowX, pixelsPerMs: Math.min(past, future) };
}

/** Where "now" may stand, as shares of the width, best first. */
export function nowShares(offsets: number[]): number[] {
  const past = Math.max(0, -Math.min(...offsets));
  const future = Math.max(SECOND, ...offsets);
  if (past > 2 * future) return [0.7, 0.5];
  return past > future / 2 ? [0.5, 0.7, 0.25] : [0.25, 0.5, 0.7];
}

export interface Berth {
  /** From "now" to the chip's nearer edge. */
  distance: number;
  lane: number;
}

/**
 * Finds room on one side of "now" for chips that want these distances, given in ascending order. A chip
 * slides off its place only when every lane is taken there. The farthest choose first, so that a key which
 * crosses "now" disturbs no other. Null if they do not fit.
 */
export function packLanes(wanted: number[], pitch: number, lanes: number, room: number): Berth[] | null {
  const taken = new Array<number>(lanes).fill(room);
  const berths: Berth[] = [];
  for (let index = wanted.length - 1; index >= 0; index--) {
    const leastDistance = Math.floor(index / lanes) * pitch;
    const distances = taken.map((edge) => Math.min(Math.max(wanted[index], leastDistance), edge - pitch));
    const distance = Math.max(...distances);
    if (distance < 0) return null;
    const lane = distances.indexOf(distance);
    taken[lane] = distance;
    berths[index] = { distance, lane };
  }
  return berths;
}
