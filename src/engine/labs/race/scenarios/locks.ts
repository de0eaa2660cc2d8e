import type { Scenario, ThreadPlan } from '../scenario';
import { holding, RELEASE, TAKE_LOCK, twins } from './parts';

const SHORT_JOB = holding('work 3 s');
const SETNX = ['$ok = SETNX lock $me', 'if not $ok: stop'];
const PROMISES = { invariants: ['one-holder', 'no-deadlock'], bounds: { crash: 1 } } as const;
const SAFE_RELEASE = { invariants: ['own-release', 'released'], bounds: { pause: 1 } } as const;

const client = (name: string, ...program: string[]): ThreadPlan => ({ name, role: 'client', program });

/* Redisson's defaults: a lease of 30 s, renewed every 10 s. */
const TAKE_LONG_LOCK = ['$ok = SET lock $me NX PX 30000', 'if not $ok: stop'];
const LONG_JOB = client('A', ...TAKE_LONG_LOCK, ...holding('work 45 s'), RELEASE);
const RIVAL = client('B', ...TAKE_LONG_LOCK, ...SHORT_JOB, RELEASE);
const WATCHDOG: ThreadPlan = {
  name: 'W',
  role: 'watchdog',
  of: 'A',
  program: [
    'wait until $locked',
    'sleep 10 s',
    'if not $locked: stop',
    '$kept = EVAL renew.lua 1 lock $me 30000',
    'if $kept: goto 2',
  ],
};

const ENTER = 'EVAL enter.lua 1 lock $me 30000';
const LEAVE = 'EVAL leave.lua 1 lock $me';

export const ONE_NODE_LOCKS = {
  'check-then-set': {
    ...PROMISES,
    bounds: {},
    threads: twins('client', [
      '$taken = EXISTS lock',
      'if $taken: stop',
      'SET lock $me',
      ...SHORT_JOB,
      'DEL lock',
    ]),
  },
  setnx: { ...PROMISES, threads: twins('client', [...SETNX, ...SHORT_JOB, 'DEL lock']) },
  'setnx-expire': {
    ...PROMISES,
    threads: twins('client', [...SETNX, 'EXPIRE lock 10', ...SHORT_JOB, 'DEL lock']),
  },
  'set-nx-px': { ...PROMISES, threads: twins('client', [...TAKE_LOCK, ...SHORT_JOB, 'DEL lock']) },
  'plain-del': { ...SAFE_RELEASE, threads: twins('client', [...TAKE_LOCK, ...SHORT_JOB, 'DEL lock']) },
  'get-then-del': {
    ...SAFE_RELEASE,
    threads: twins('client', [
      ...TAKE_LOCK,
      ...SHORT_JOB,
      '$owner = GET lock',
      'if $owner != $me: stop',
      'DEL lock',
    ]),
  },
  'lua-release': { ...SAFE_RELEASE, threads: twins('client', [...TAKE_LOCK, ...SHORT_JOB, RELEASE]) },
  'long-job': { ...PROMISES, bounds: {}, threads: [LONG_JOB, RIVAL] },
  watchdog: { ...PROMISES, threads: [LONG_JOB, WATCHDOG, RIVAL] },
  'not-reentrant': {
    invariants: ['reenters', 'one-holder'],
    bounds: {},
    threads: [
      client('A', ...TAKE_LONG_LOCK, ...holding('$again = SET lock $me NX PX 30000', 'work 3 s'), RELEASE),
      RIVAL,
    ],
  },
  reentrant: {
    invariants: ['reenters', 'one-holder', 'released'],
    bounds: { crash: 1 },
    threads: [
      client(
        'A',
        `$ok = ${ENTER}`,
        'if not $ok: stop',
        ...holding(`$again = ${ENTER}`, LEAVE, 'work 3 s'),
        LEAVE,
      ),
      client('B', `$ok = ${ENTER}`, 'if not $ok: stop', ...SHORT_JOB, LEAVE),
    ],
  },
} satisfies Record<string, Scenario>;

const REPLICATED = {
  invariants: ['one-holder'],
  redis: 'replicated',
  faults: ['failover', 'partition'],
  cutOff: { client: 'A', from: 'redis' },
  bounds: { failover: 1 },
} as const;

const GUARDED_STOCK = { invariants: ['stock-adds-up'], bounds: { pause: 1 } } as const;
const TAKE_TOKEN = ['$token = EVAL acquire.lua 2 lock tokens $me 10000', 'if not $token: stop'];
const READ_STOCK = ['$stock = db> SELECT stock FROM item', '$stock = $stock - 1'];
const WRITE_STOCK = '$sold = db> UPDATE item SET stock = $stock';

export const FAILING_SERVERS = {
  failover: { ...REPLICATED, threads: twins('client', [...TAKE_LOCK, ...SHORT_JOB, RELEASE]) },
  'failover-wait': {
    ...REPLICATED,
    threads: twins('client', [
      ...TAKE_LOCK,
      '$copies = WAIT 1 100',
      'if not $copies: goto 8',
      ...SHORT_JOB,
      RELEASE,
    ]),
  },
  redlock: {
    invariants: ['one-holder'],
    redis: 5,
    faults: ['stop', 'restart'],
    bounds: { stop: 1 },
    threads: twins('client', [
      // The lease, less 1% for the drift between clocks.
      'start timer 9.9 s',
      '$votes += each> SET lock $me NX PX 10000',
      'if $votes < 3: goto 8',
      'if timer ran out: goto 8',
      ...SHORT_JOB,
      `each> ${RELEASE}`,
    ]),
  },
  unfenced: {
    ...GUARDED_STOCK,
    row: { stock: 10 },
    threads: twins('buyer', [...TAKE_LOCK, ...holding(...READ_STOCK, WRITE_STOCK), RELEASE]),
  },
  'fenced-write': {
    ...GUARDED_STOCK,
    row: { stock: 10, fence: 0 },
    threads: twins('buyer', [
      ...TAKE_TOKEN,
      ...holding(...READ_STOCK, `${WRITE_STOCK}, fence = $token WHERE fence < $token`),
      RELEASE,
    ]),
  },
  fencing: {
    ...GUARDED_STOCK,
    row: { stock: 10, fence: 0 },
    threads: twins('buyer', [
      ...TAKE_TOKEN,
      ...holding(
        'db> UPDATE item SET fence = $token WHERE fence < $token',
        ...READ_STOCK,
        `${WRITE_STOCK} WHERE fence = $token`,
      ),
      RELEASE,
    ]),
  },
  zookeeper: {
    invariants: ['one-holder'],
    faults: ['partition'],
    cutOff: { client: 'A', from: 'zk' },
    bounds: { crash: 1 },
    threads: twins(
      'client',
      [
        '$mine = zk> create -e -s /lock/n-',
        '$ahead = zk> child before $mine',
        'if not $ahead: goto 7',
        'zk> watch $ahead',
        'zk> await the event',
        'goto 2',
        ...SHORT_JOB,
        'zk> delete $mine',
      ],
      ['A', 'B', 'C'],
    ),
  },
  'database-lock': {
    invariants: ['one-holder'],
    row: { id: 1 },
    faults: ['partition'],
    cutOff: { client: 'A', from: 'db' },
    bounds: { pause: 1, crash: 1, partition: 1 },
    threads: twins('client', ['db> SELECT id FROM item FOR UPDATE', ...SHORT_JOB, 'db> COMMIT']),
  },
} satisfies Record<string, Scenario>;
