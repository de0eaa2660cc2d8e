import { crc16, keySlot } from '../../../engine/base/key-slot';
import { isArrayReply } from '../../../engine/protocol/reply';
import type { Lesson } from '../../format';
import { advance, replied } from '../../kit';
import { attach, NETWORK, preset } from '../../network-kit';
import type { Seen } from '../../seen';
import { latestCode, mastersHolding, slotOf } from '../cluster-kit';

const stage = NETWORK;
const CLUSTER = preset('cluster');
const NAMES = ['Ana', 'Bo', 'Cy', 'Dee'];
const USERS = NAMES.map((name, index) => `SET user:${index + 1} ${name}`);

/** Whether one reply has brought these two values, as MGET's or EXEC's does. */
function cameTogether(seen: Seen, name: string, city: string): boolean {
  return seen.replies.some((reply) => isArrayReply(reply) && reply.includes(name) && reply.includes(city));
}

function mastersWithKeys(seen: Seen): number {
  return seen.network.nodes.filter(({ role, keyCount }) => role === 'master' && keyCount > 0).length;
}

function writeAndRead(name: string, city: string, [nameKey, cityKey]: string[]): string[] {
  return [`MSET ${nameKey} ${name} ${cityKey} ${city}`, `MGET ${nameKey} ${cityKey}`];
}

function profiles(keyOf: (user: number, field: string) => string): string[] {
  const keysOf = (user: number): string[] => ['name', 'city'].map((field) => keyOf(user, field));
  return [...writeAndRead('Ana', 'Oslo', keysOf(1)), ...writeAndRead('Cy', 'Lima', keysOf(3))];
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'key-to-node',
      stage,
      setup: [CLUSTER],
      facts: () => ({ crc: String(crc16('user:1')), slot: slotOf('user:1') }),
      runs: {
        slot: {
          script: ['CLUSTER KEYSLOT user:1', 'SET user:1 Ana'],
          shows: (seen) => mastersHolding(seen, 'user:1').join() === '2',
        },
      },
    },
    {
      id: 'own-share',
      stage,
      setup: [CLUSTER],
      prediction: {
        script: [...USERS, 'DBSIZE'],
        outcome: (seen) => ({ '(integer) 4': 'all', '(integer) 1': 'own' })[seen.printed()] ?? 'error',
        expected: 'own',
      },
      runs: { keys: { script: ['KEYS *'], shows: replied('1) "user:4"') } },
    },
    {
      id: 'moved',
      stage,
      setup: [CLUSTER, ...USERS, advance(2000), attach(1, 1, 'direct')],
      prediction: {
        script: ['GET user:4'],
        outcome: (seen) => (latestCode(seen) === 'MOVED' ? 'redirect' : 'forward'),
        expected: 'redirect',
      },
      runs: {
        map: { script: ['CLUSTER SLOTS'], shows: (seen) => seen.printed().includes('10923') },
        replica: {
          script: [attach(1, 4, 'direct'), 'GET user:3', 'READONLY', 'GET user:3'],
          shows: replied('(error) MOVED 2648 10.0.0.1:6379', 'OK', '"Cy"'),
        },
      },
    },
    {
      id: 'cross-slot',
      stage,
      setup: [CLUSTER, ...USERS, attach(1, 2, 'direct')],
      runs: { both: { script: ['GET user:1', 'GET user:2'], shows: replied('"Ana"', '"Bo"') } },
      prediction: {
        script: ['MGET user:1 user:2'],
        outcome: (seen) => ({ CROSSSLOT: 'refused', MOVED: 'moved' })[latestCode(seen)] ?? 'works',
        expected: 'refused',
        facts: () => ({ first: slotOf('user:1'), second: slotOf('user:2') }),
      },
    },
    {
      id: 'hash-tags',
      stage,
      setup: [CLUSTER],
      runs: {
        tagged: {
          script: ['CLUSTER KEYSLOT order:{7}:items', 'CLUSTER KEYSLOT order:{7}:total'],
          shows: replied(`(integer) ${keySlot('7')}`, `(integer) ${keySlot('7')}`),
        },
      },
      task: {
        goals: {
          together: (seen) => cameTogether(seen, 'Ana', 'Oslo'),
          apart: (seen) => cameTogether(seen, 'Cy', 'Lima') && mastersWithKeys(seen) > 1,
        },
        solution: profiles((user, field) => `user:{${user}}:${field}`),
        mistakes: [
          profiles((user, field) => `user:${user}:${field}`),
          profiles((user, field) => `{user}:${user}:${field}`),
        ],
      },
    },
    {
      id: 'batches',
      stage,
      setup: [CLUSTER, ...USERS, attach(1, 1, 'direct')],
      task: {
        goals: {
          read: (seen) => {
            const latest = seen.replies.slice(-NAMES.length).flat();
            return NAMES.every((name) => latest.includes(name));
          },
        },
        solution: ['GET user:3', attach(1, 2), 'GET user:1', 'GET user:2', attach(1, 3), 'GET user:4'],
        mistakes: [
          ['GET user:1', 'GET user:2', 'GET user:3', 'GET user:4'],
          ['GET user:3', attach(1, 2), 'MGET user:1 user:2', attach(1, 3), 'GET user:4'],
        ],
      },
    },
  ],
};
