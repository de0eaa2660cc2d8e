/** Counted work, as the nanoseconds that real Redis would need for it. */
export class WorkCounter {
  nanos = 0;
  /** What was handed to the thread that frees memory. No client waits for it. */
  lazyFreeNanos = 0;
}

/**
 * Nanoseconds for each kind of work, fitted to native Redis holding a million keys: GET 0.7 µs, SET 0.8 µs,
 * KEYS * 405 ms, DEBUG POPULATE 675 ms, and DEL of a set of a million members 334 ms.
 */
export const COST = {
  command: 500,
  dictOperation: 100,
  allocateEntry: 300,
  moveEntry: 150,
  visitEntry: 150,
  visitEmptyBucket: 5,
  replyElement: 250,
  freeElement: 334,
  compareElement: 10,
  scanWord: 1,
  tableCell: 1,
  skiplistHop: 20,
  rdbByte: 25,
  fork: 150_000,
  forkKilobyte: 22,
  copyPage: 2000,
  streamEntryStep: 40,
} as const;

const ELEMENTS_FITTED = 1_000_000;
const CACHE_EXPONENT = 0.4;
const SHARE_IN_CACHE = 1 / 5;

/**
 * The cost of one element in a pass over `count` of them. The smaller a structure is, the more of it stays in
 * the processor's cache: real Redis's KEYS takes 150 ns a key for a million, 52 for 100,000 and 26 for 20,000.
 */
export function costInPass(cost: number, count: number): number {
  const share = (count / ELEMENTS_FITTED) ** CACHE_EXPONENT;
  return Math.round(cost * Math.min(Math.max(share, SHARE_IN_CACHE), 1));
}
