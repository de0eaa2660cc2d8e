import type { Scenario, ThreadPlan } from '../scenario';
import { holding, RELEASE, TAKE_LOCK, twins } from './parts';

const STOCK = { setup: ['SET stock 10'], invariants: ['stock-adds-up'], bounds: {} } as const;
const ORDER = { invariants: ['newest-wins'], bounds: {} } as const;

const TAKE_ONE = '$stock = $stock - 1';
const SELL = ['$stock = GET stock', TAKE_ONE, '$sold = SET stock $stock'];
const ORDERING_BUYERS = twins('buyer', ['RPUSH orders $me']);

function worker(name: string): ThreadPlan {
  const program = ['BLPOP orders 0', '$stock = GET stock', TAKE_ONE, '$sold += SET stock $stock', 'goto 1'];
  return { name, role: 'worker', isService: true, program };
}

/**
 * An order was paid and then shipped, but the two messages are handled by different clients. Their numbers catch
 * a script that compares them as strings.
 */
function statusWriters(programFor: (status: string, version: number) => string[]): ThreadPlan[] {
  return [
    { name: 'A', role: 'writer', program: programFor('paid', 9) },
    { name: 'B', role: 'writer', program: programFor('shipped', 10) },
  ];
}

export const LOST_UPDATES = {
  'read-then-write': { ...STOCK, threads: twins('buyer', SELL) },
  'locked-update': {
    ...STOCK,
    threads: twins('buyer', [...TAKE_LOCK, ...holding(...SELL), RELEASE]),
  },
  watch: {
    ...STOCK,
    bounds: { pause: 1, crash: 1 },
    threads: twins('buyer', [
      'WATCH stock',
      '$stock = GET stock',
      TAKE_ONE,
      '$sold = MULTI; SET stock $stock; EXEC',
      'if not $sold: goto 1',
    ]),
  },
  version: {
    ...STOCK,
    setup: ['MSET stock 10 version 1'],
    bounds: { pause: 1, crash: 1 },
    threads: twins('buyer', [
      '$stock, $seen = MGET stock version',
      TAKE_ONE,
      '$sold = EVAL swap.lua 2 stock version $stock $seen',
      'if not $sold: goto 1',
    ]),
  },
  queue: { ...STOCK, bounds: { pause: 1 }, threads: [...ORDERING_BUYERS, worker('W')] },
  'queue-two-workers': { ...STOCK, threads: [...ORDERING_BUYERS, worker('W'), worker('X')] },
  'late-write': {
    ...ORDER,
    setup: ['SET status new'],
    threads: statusWriters((status) => [
      ...TAKE_LOCK,
      ...holding(`$written = SET status ${status}`),
      RELEASE,
    ]),
  },
  'newer-only': {
    ...ORDER,
    setup: ['MSET status new version 8'],
    threads: statusWriters((status, version) => [
      `$written = EVAL newer.lua 2 status version ${status} ${version}`,
    ]),
  },
} satisfies Record<string, Scenario>;
