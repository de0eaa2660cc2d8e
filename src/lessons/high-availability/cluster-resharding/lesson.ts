import type { Lesson, Move } from '../../format';
import { advance, replied } from '../../kit';
import {
  attach,
  kill,
  NETWORK,
  network,
  nextEvent,
  pause,
  preset,
  restart,
  resume,
  startWriter,
} from '../../network-kit';
import type { Seen } from '../../seen';
import { holdersOf, idOf, latestCode, mastersHolding, secondsFromKill, slotOf, viewAt } from '../cluster-kit';
import { quote } from '../quote';

const stage = NETWORK;
const [SOURCE, TARGET] = [1, 2];
const KEYS = ['{7}:items', '{7}:total', '{7}:state'];
const SLOT = slotOf('7');
const ORDER = 'MSET {7}:items 3 {7}:total 59 {7}:state paid';
/** One on each master. */
const USERS = ['user:3', 'user:1', 'user:4'];

const WITH_ORDER = [preset('cluster'), ORDER, attach(1, SOURCE, 'direct')];
const WITH_USERS = [preset('cluster'), ...USERS.map((key) => `SET ${key} here`), advance(100)];

const setSlot =
  (action: string, node: number) =>
  (seen: Seen): string =>
    `CLUSTER SETSLOT ${SLOT} ${action} ${idOf(seen, node)}`;
const migrate = (key: string, timeoutMs = 5000): string =>
  `MIGRATE 10.0.0.${TARGET} 6379 ${key} 0 ${timeoutMs}`;

const OPENING = [
  attach(1, TARGET),
  setSlot('IMPORTING', SOURCE),
  attach(1, SOURCE),
  setSlot('MIGRATING', TARGET),
];
const HANDING_OVER = [attach(1, TARGET), setSlot('NODE', TARGET), attach(1, SOURCE), setSlot('NODE', TARGET)];
const MOVING = KEYS.map((key) => migrate(key));

/** Node ids are known only once the world is. */
function withIds(...parts: (Move | ((seen: Seen) => Move))[]): (seen: Seen) => Move[] {
  return (seen) => parts.map((part) => (typeof part === 'function' ? part(seen) : part));
}

function isOwnedByTarget(seen: Seen, node: number): boolean {
  const slots = viewAt(seen, node)?.slots;
  return (
    slots?.ownerOf(Number(SLOT))?.id === idOf(seen, TARGET) &&
    slots.migrating.size + slots.importing.size === 0
  );
}

const isUp = (seen: Seen): boolean => viewAt(seen, 3)?.isUp === true;
const failOver = (mode: string): Move[] => [attach(1, 4), `CLUSTER FAILOVER ${mode}`, advance(10_000)];

export const lesson: Lesson = {
  steps: [
    {
      id: 'new-node',
      stage,
      setup: WITH_USERS,
      prediction: {
        script: [network({ kind: 'add', role: 'cluster' }), advance(60_000)],
        outcome: (seen) => {
          const view = viewAt(seen, 7)!;
          return view.nodes.size === 7 && !view.servesSlots(view.myself) ? 'none' : 'quarter';
        },
        expected: 'none',
      },
    },
    {
      id: 'ask',
      stage,
      setup: WITH_ORDER,
      facts: () => ({ slot: SLOT }),
      prediction: {
        script: withIds(...OPENING, migrate(KEYS[0]), `GET ${KEYS[0]}`),
        outcome: (seen) => ({ ASK: 'ask', MOVED: 'moved' })[latestCode(seen)] ?? 'nil',
        expected: 'ask',
      },
      runs: {
        others: {
          script: [`GET ${KEYS[1]}`, 'SET {7}:note new', `MGET ${KEYS[0]} ${KEYS[1]}`],
          shows: (seen) => /^"59" \| \(error\) ASK .* \| \(error\) TRYAGAIN/.test(seen.printed(3)),
        },
        asking: {
          script: [attach(1, TARGET), `GET ${KEYS[0]}`, 'ASKING', `GET ${KEYS[0]}`],
          shows: replied(`(error) MOVED ${SLOT} 10.0.0.1:6379`, 'OK', '"3"'),
        },
      },
    },
    {
      id: 'move-it',
      stage,
      setup: [...WITH_ORDER, attach(2, SOURCE, 'cluster'), attach(1, SOURCE), startWriter(50, 'cluster')],
      facts: () => ({ slot: SLOT }),
      liveFacts: (seen) => ({
        written: seen.network.writer?.acknowledged ?? 0,
        failed: seen.network.writer?.failed ?? 0,
      }),
      runs: {
        look: { script: [`MGET ${KEYS.join(' ')}`], shows: (seen) => latestCode(seen) === 'served' },
        wait: {
          script: [`2> INCR ${KEYS[1]}`, advance(1000)],
          shows: (seen) => seen.printed() === '(integer) 60' && seen.network.writer!.acknowledged > 10,
        },
      },
      task: {
        goals: {
          keys: (seen) => KEYS.every((key) => mastersHolding(seen, key).join() === String(TARGET)),
          agreed: (seen) => [1, 2, 3].every((node) => isOwnedByTarget(seen, node)),
        },
        solution: withIds(...OPENING, ...MOVING, ...HANDING_OVER, advance(1000)),
        mistakes: [MOVING, withIds(...OPENING, ...MOVING, advance(1000))],
      },
    },
    {
      id: 'stall',
      stage,
      setup: [...WITH_ORDER, ...OPENING],
      liveFacts: (seen) => ({ micros: quote(seen, /3\) \(integer\) (\d+)\n.*MIGRATE/) }),
      prediction: {
        script: [pause(TARGET), migrate(KEYS[0], 2000), resume(TARGET), advance(100)],
        outcome: (seen) => ({ '1,2': 'both', '1': 'source' })[mastersHolding(seen, KEYS[0]).join()] ?? 'lost',
        expected: 'both',
      },
      runs: {
        slow: {
          script: ['SLOWLOG GET 1'],
          shows: (seen) => /\(integer\) 200\d{4}\n.*MIGRATE/.test(seen.printed()),
        },
        again: {
          script: [migrate(KEYS[0]), `${migrate(KEYS[0])} REPLACE`, advance(100)],
          shows: (seen) =>
            /BUSYKEY.* \| OK$/.test(seen.printed(2)) && holdersOf(seen, KEYS[0]).join() === '2,5',
        },
      },
    },
    {
      id: 'failover',
      stage,
      setup: [...WITH_USERS, attach(1, 2)],
      facts: (_, rehearse) => ({
        seconds: secondsFromKill(rehearse([kill(1), nextEvent('promoted')]), 'promoted'),
      }),
      prediction: {
        script: [kill(1), nextEvent('marks-failed'), advance(10), 'GET user:1'],
        outcome: (seen) => (latestCode(seen) === 'CLUSTERDOWN' ? 'down' : 'served'),
        expected: 'down',
      },
      runs: {
        elect: {
          script: [nextEvent('promoted'), advance(10), 'GET user:3'],
          shows: (seen) => seen.printed() === '"here"' && mastersHolding(seen, 'user:3').join() === '4',
        },
        back: { script: [restart(1), advance(8000)], shows: (seen) => seen.node(1)?.upstream?.isUp === true },
      },
    },
    {
      id: 'no-majority',
      stage,
      setup: [...WITH_USERS, kill(1), kill(2), advance(30_000)],
      liveFacts: (seen) => ({
        state: quote(seen, /cluster_state:(\w+)/),
        suspected: quote(seen, /cluster_slots_pfail:(\d+)/),
        failed: quote(seen, /cluster_slots_fail:(\d+)/),
      }),
      runs: {
        stuck: {
          script: ['CLUSTER INFO'],
          shows: (seen) => /state:fail[^]*slots_fail:0\b/.test(seen.printed()),
        },
        wait: { script: [advance(10_000)], shows: (seen) => !isUp(seen) },
      },
      task: {
        goals: {
          up: isUp,
          data: (seen) => isUp(seen) && USERS.every((key) => mastersHolding(seen, key).length === 1),
        },
        solution: failOver('TAKEOVER'),
        mistakes: [failOver('FORCE'), [restart(1), restart(2), advance(15_000)]],
      },
    },
  ],
};
