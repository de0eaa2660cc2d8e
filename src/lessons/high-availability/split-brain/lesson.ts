import type { Facts, Lesson } from '../../format';
import { advance, replied } from '../../kit';
import {
  attach,
  conf,
  delay,
  heal,
  kill,
  NETWORK,
  partition,
  preset,
  restart,
  startWriter,
} from '../../network-kit';
import type { Seen } from '../../seen';
import { happened, mastersOf } from '../sentinels';

const stage = NETWORK;
const PARTITION_MS = 20_000;
const MOST_LOST = 50;
const WRITING = [preset('sentinels'), startWriter(100, 'sentinel'), advance(1000)];
const CUT = [partition([1], { withWriter: true }), advance(PARTITION_MS)];
const CRASH = [kill(1), advance(8000)];
const MEND = [heal(), advance(20_000)];

const guard = (replicas: number, lagSeconds: number, clients = [1, 2, 3]): string[] =>
  clients.map(
    (client) => `${client}> CONFIG SET min-replicas-to-write ${replicas} min-replicas-max-lag ${lagSeconds}`,
  );

function ledgerOf({ network: { ledger } }: Seen): Facts {
  return { acknowledged: ledger.acknowledged, disputed: ledger.disputed.count, lost: ledger.lost.count };
}

/** The application was behind a whole partition, and node 1 has since been demoted. */
function hasLivedThroughSplit(seen: Seen): boolean {
  const [cut, mended] = [seen.milestones('partitioned').at(0), seen.milestones('rejoined').at(0)];
  const wasLong = cut !== undefined && mended !== undefined && mended.atMs - cut.atMs >= PARTITION_MS;
  return wasLong && seen.node(1)?.upstream?.isUp === true && seen.lost.count > 0;
}

function isGuardedAndWritable(seen: Seen, node: number): boolean {
  const { settings, role } = seen.serverOf(node)!;
  const wanted = settings['min-replicas-to-write'];
  return wanted > 0 && settings['min-replicas-max-lag'] > 0 && role.goodReplicas >= wanted;
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'two-masters',
      stage,
      setup: WRITING,
      liveFacts: (seen) => ({ masters: mastersOf(seen).length, disputed: ledgerOf(seen).disputed }),
      prediction: {
        script: CUT,
        outcome: ({ network: { writer } }) => {
          if (writer?.node !== 1) return 'moves';
          return writer.failed === 0 ? 'ok' : 'errors';
        },
        expected: 'ok',
      },
      runs: {
        ask: {
          script: ['ROLE'],
          shows: (seen) =>
            /^1\) "master".*"10.0.0.2".*"10.0.0.3"/s.test(seen.printed()) && mastersOf(seen).length === 2,
        },
      },
    },
    {
      id: 'heal',
      stage,
      setup: [...WRITING, ...CUT],
      facts: (seen) => ({ disputed: ledgerOf(seen).disputed }),
      prediction: {
        script: MEND,
        outcome: (seen) => {
          if (mastersOf(seen).includes(1)) return 'old';
          return seen.lost.count > 0 ? 'lost' : 'merged';
        },
        expected: 'lost',
        facts: (seen) => ({ lost: seen.lost.count }),
      },
      runs: { look: { script: ['GET w:5', 'GET w:100'], shows: replied('"5"', '(nil)') } },
    },
    {
      id: 'bound',
      stage,
      setup: [...WRITING, attach(2, 2), attach(3, 3)],
      liveFacts: (seen) => ({ ...ledgerOf(seen), refused: seen.network.writer?.failed ?? 0 }),
      runs: {
        split: { script: [...CUT, ...MEND], shows: (seen) => seen.lost.count > 200 },
      },
      task: {
        goals: {
          few: (seen) => hasLivedThroughSplit(seen) && seen.lost.count <= MOST_LOST,
          guarded: (seen) =>
            seen.node(1)?.side !== 0 &&
            mastersOf(seen).some((node) => node !== 1 && isGuardedAndWritable(seen, node)),
        },
        solution: [...guard(1, 2), ...CUT, ...MEND],
        mistakes: [
          [...guard(1, 10), ...CUT, ...MEND],
          [...guard(1, 2, [1]), ...CUT, ...MEND],
          [...guard(2, 2), ...CUT, ...MEND],
        ],
      },
    },
    {
      id: 'price',
      stage,
      setup: [preset('sentinels', { directives: conf('min-replicas-to-write 1', 'min-replicas-max-lag 2') })],
      prediction: {
        script: [kill(2), kill(3), advance(1000), 'SET order:1 paid'],
        outcome: (seen) => {
          if (seen.printed().includes('NOREPLICAS')) return 'refused';
          return seen.printed() === 'OK' ? 'ok' : 'waits';
        },
        expected: 'refused',
      },
      runs: {
        wait: {
          fresh: true,
          script: [partition([1]), 'SET order:1 paid', 'WAIT 1 500', advance(700)],
          shows: replied('OK', '(integer) 0'),
        },
      },
    },
    {
      id: 'in-flight',
      stage,
      setup: [preset('sentinels'), delay(2, 40), delay(3, 40), startWriter(5, 'sentinel'), advance(500)],
      facts: (_, rehearse) => ({ lost: rehearse(CRASH).lost.count }),
      runs: {
        crash: {
          script: CRASH,
          shows: (seen) => happened(seen, '+switch-master') && seen.lost.count > 0,
        },
      },
    },
    {
      id: 'too-quick',
      stage,
      setup: [
        preset('sentinels', { directives: [['save', '']] }),
        'MSET a 1 b 2 c 3',
        advance(1000),
        attach(2, 2),
      ],
      prediction: {
        script: [restart(1), advance(15_000), '2> DBSIZE'],
        outcome: (seen) => {
          if (happened(seen, '+switch-master')) return 'failover';
          return seen.printed() === '(integer) 0' ? 'wiped' : 'restored';
        },
        expected: 'wiped',
      },
    },
  ],
};
