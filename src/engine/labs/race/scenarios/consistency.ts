import type { Scenario, ThreadPlan } from '../scenario';

/* The database's row has a price of 10, which Redis caches under the key `price`. */

const COLD = { row: { price: 10 }, invariants: ['fresh-cache'], bounds: {} } as const;
const WARM = { ...COLD, setup: ['SET price 10'] };

const update = (price: number): string => `db> UPDATE item SET price = ${price}`;
const writer = (name: string, ...program: string[]): ThreadPlan => ({ name, role: 'writer', program });

function reader({ from = 'db', fill = 'SET price $price' } = {}): ThreadPlan {
  const program = ['$price = GET price', 'if $price: stop', `$price = ${from}> SELECT price FROM item`, fill];
  return { name: 'B', role: 'reader', program };
}

function listener(...program: string[]): ThreadPlan {
  return { name: 'L', role: 'listener', isService: true, program };
}

const UPDATE_THEN_DELETE = writer('A', update(20), 'DEL price');

const REPLICA: ThreadPlan = {
  name: 'R',
  role: 'replica',
  isService: true,
  program: ['replica> APPLY next change', 'goto 1'],
};

const RETRYING_LISTENER = listener(
  'binlog> NEXT',
  '$reply = DEL price',
  'if $reply != nil: goto 6',
  'sleep 1 s',
  'goto 2',
  'binlog> ACK',
  'goto 1',
);

const LISTENER_MAY_LOSE_REDIS = {
  faults: ['partition'],
  cutOff: { client: 'L', from: 'redis' },
  bounds: { crash: 1, partition: 1 },
} as const;

export const UPDATE_ORDERS = {
  'cache-then-db': {
    ...WARM,
    threads: [writer('A', 'SET price 20', update(20)), writer('B', 'SET price 30', update(30))],
  },
  'db-then-cache': {
    ...WARM,
    threads: [writer('A', update(20), 'SET price 20'), writer('B', update(30), 'SET price 30')],
  },
  'delete-then-db': { ...WARM, threads: [writer('A', 'DEL price', update(20)), reader()] },
  'db-then-delete': { ...WARM, threads: [UPDATE_THEN_DELETE, reader()] },
  'db-then-delete-cold': { ...COLD, threads: [UPDATE_THEN_DELETE, reader()] },
  'write-behind': {
    ...WARM,
    invariants: ['write-survives'],
    faults: ['restart'],
    bounds: { restart: 1 },
    threads: [
      writer('A', 'SET price 20', '$saved = 20'),
      {
        name: 'F',
        role: 'flusher',
        isService: true,
        program: [
          'sleep 5 s',
          '$price = GET price',
          'if not $price: goto 1',
          'db> UPDATE item SET price = $price',
          'goto 1',
        ],
      },
    ],
  },
} satisfies Record<string, Scenario>;

export const INVALIDATION = {
  'double-delete': {
    ...WARM,
    bounds: { pause: 1 },
    threads: [writer('A', 'DEL price', update(20), 'sleep 1 s', 'DEL price'), reader()],
  },
  'replica-lag': { ...WARM, threads: [UPDATE_THEN_DELETE, reader({ from: 'replica' }), REPLICA] },
  'binlog-no-retry': {
    ...WARM,
    ...LISTENER_MAY_LOSE_REDIS,
    threads: [
      writer('A', update(20)),
      reader(),
      listener('binlog> NEXT', 'binlog> ACK', 'DEL price', 'goto 1'),
    ],
  },
  'binlog-retry': {
    ...WARM,
    ...LISTENER_MAY_LOSE_REDIS,
    threads: [writer('A', update(20)), reader(), RETRYING_LISTENER],
  },
  'binlog-cold': { ...COLD, threads: [writer('A', update(20)), reader(), RETRYING_LISTENER] },
  'replica-binlog': {
    ...WARM,
    threads: [writer('A', update(20)), reader({ from: 'replica' }), REPLICA, RETRYING_LISTENER],
  },
  'cache-ttl': {
    ...COLD,
    invariants: ['staleness-ends'],
    bounds: { pause: 1, crash: 1 },
    threads: [UPDATE_THEN_DELETE, reader({ fill: 'SET price $price EX 60' })],
  },
  'cache-lease': {
    ...COLD,
    bounds: { pause: 1 },
    threads: [
      writer('A', update(20), 'DEL price lease'),
      {
        name: 'B',
        role: 'reader',
        program: [
          '$price = GET price',
          'if $price: stop',
          'SET lease $me EX 10',
          '$price = db> SELECT price FROM item',
          'EVAL fill.lua 2 price lease $me $price',
        ],
      },
    ],
  },
} satisfies Record<string, Scenario>;
