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
  command: 550,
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
