import { COST } from '../../base/work';

/**
 * Nanoseconds for the work around a command, whose own cost is in `base/work.ts`. They are fitted to the CPU time
 * of native Redis on loopback, and `npm run bench -- loop` compares the two.
 */
export const LOOP_COST = {
  /** One call of `epoll_wait`, `poll` or `select`. */
  poll: 600,
  readySocket: 100,
  /** `poll` and `select` pay this for every socket that is watched, ready or not. */
  watchedSocket: 50,
  /** The scheduler's part, after the thread has slept. */
  wakeUp: 2000,
  accept: 12_000,
  close: 8000,
  read: 1200,
  write: 2000,
  copyByte: 0.22,
  parseCommand: 60,
  beforeSleep: 300,
  cron: 30_000,
  /** Not measured: putting a client on the list for the I/O threads, and their noticing a batch. */
  dealClient: 50,
  handOver: 500,
  /** The contrast models: a random read from a fast SSD, and one step along a list. */
  diskRead: 100_000,
  listStep: COST.compareElement,
} as const;

/** `PROTO_IOBUF_LEN` */
export const MOST_BYTES_PER_READ = 16 * 1024;
/** Redis stops once it is past `NET_MAX_WRITES_PER_EVENT`, 64 KB, and its replies lie in blocks of 16 KB. */
export const MOST_BYTES_PER_WRITE = 80 * 1024;
/** `MAX_ACCEPTS_PER_CALL` */
export const MOST_ACCEPTS_PER_EVENT = 1000;
