import type { Lesson, Move } from '../../format';
import { advance, replied } from '../../kit';
import { attach, delay, kill, NETWORK, partition, pause, resume, startWriter } from '../../network-kit';
import type { Seen } from '../../seen';
import { quote } from '../quote';
import { bytesBehind, masterWith } from '../replicas';

const stage = NETWORK;
const FAR_MS = 200;
const WRITES_PER_SECOND = 100;
const CRASH: Move[] = [kill(1), advance(1000), '2> REPLICAOF NO ONE', '2> GET order:7'];

const replicaHasOrder = (seen: Seen): boolean =>
  (seen.serverOf(2)?.keyspace.databases[0].keys.peek('order:7') ?? null) !== null;
const hasWaited = (seen: Seen): boolean => (seen.serverOf(1)?.commands.named('wait')?.stats.calls ?? 0) > 0;

export const lesson: Lesson = {
  steps: [
    {
      id: 'stale-read',
      stage,
      setup: ['SET name Ana', ...masterWith(2), advance(1000), delay(3, FAR_MS)],
      prediction: {
        script: ['SET name Anna', advance(50), '2> GET name', '3> GET name'],
        outcome: (seen) =>
          ({ '"Anna" | "Anna"': 'new', '"Anna" | "Ana"': 'differ' })[seen.printed(2)] ?? 'waits',
        expected: 'differ',
      },
      runs: { later: { script: [advance(FAR_MS), '3> GET name'], shows: replied('"Anna"') } },
    },
    {
      id: 'measure',
      stage,
      setup: [...masterWith(2), advance(1000), delay(3, FAR_MS), startWriter(1000 / WRITES_PER_SECOND)],
      sample: (seen) => ({
        seconds: (seen.network.writer?.acknowledged ?? 0) / WRITES_PER_SECOND,
        near: bytesBehind(seen, 2),
        far: bytesBehind(seen, 3),
      }),
      liveFacts: (seen) => ({
        masterOffset: quote(seen, /master_repl_offset:(\d+)/),
        nearOffset: quote(seen, /ip=10\.0\.0\.2,[\w=,]*offset=(\d+)/),
        nearLag: quote(seen, /ip=10\.0\.0\.2,[\w=,]*lag=(\d+)/),
        farOffset: quote(seen, /ip=10\.0\.0\.3,[\w=,]*offset=(\d+)/),
        farLag: quote(seen, /ip=10\.0\.0\.3,[\w=,]*lag=(\d+)/),
      }),
      runs: {
        stall: {
          script: [
            advance(1000),
            advance(1000),
            pause(2),
            advance(2900),
            advance(100),
            resume(2),
            advance(2000),
          ],
          shows: (seen) => bytesBehind(seen, 2) < 100 && bytesBehind(seen, 3) > 500,
        },
        info: {
          script: ['INFO replication'],
          shows: (seen) => /slave1:ip=10\.0\.0\.3,.*lag=[01]\b/.test(seen.printed()),
        },
      },
    },
    {
      id: 'wait',
      stage,
      setup: [...masterWith(1), advance(1000), delay(2, FAR_MS)],
      runs: {
        second: { script: [advance(1000)], shows: (seen) => bytesBehind(seen, 2) === 0 },
        crash: { script: CRASH, shows: (seen) => seen.node(2)?.role === 'master' },
      },
      task: {
        goals: {
          confirmed: (seen) => hasWaited(seen) && seen.received(1).at(-1) === 1 && replicaHasOrder(seen),
          survived: (seen) => seen.node(2)?.role === 'master' && replicaHasOrder(seen),
        },
        solution: ['SET order:7 paid', 'WAIT 1 1000', advance(1000), ...CRASH],
        mistakes: [
          ['SET order:7 paid', ...CRASH],
          ['SET order:7 paid', 'WAIT 1 100', advance(1000), ...CRASH],
          ['WAIT 1 1000', 'SET order:7 paid', ...CRASH],
        ],
      },
    },
    {
      id: 'wait-for-ever',
      stage,
      setup: [...masterWith(2), advance(1000), kill(3), advance(10), attach(3, 1)],
      prediction: {
        script: ['SET order:8 paid', 'WAIT 2 0', advance(30_000), '3> GET order:8', '3> SET order:9 paid'],
        outcome: (seen) =>
          seen.client(1)?.blocked
            ? ({ '"paid" | OK': 'unaffected', '(nil) | OK': 'hidden' }[seen.printed(2)] ?? 'stuck')
            : 'returned',
        expected: 'unaffected',
      },
      runs: {
        timeout: { script: ['3> WAIT 2 500', advance(500)], shows: replied('(integer) 1') },
      },
    },
    {
      id: 'min-replicas',
      stage,
      setup: [...masterWith(1), advance(1000)],
      prediction: {
        script: ['CONFIG SET min-replicas-to-write 1', partition([2]), advance(3000), 'SET order:10 paid'],
        outcome: (seen) =>
          seen.client(1)?.blocked ? 'waits' : seen.printed() === 'OK' ? 'accepted' : 'refused',
        expected: 'accepted',
      },
      runs: {
        later: {
          script: [advance(9000), 'SET order:11 paid'],
          shows: replied('(error) NOREPLICAS Not enough good replicas to write.'),
        },
      },
    },
    {
      id: 'what-to-read',
      stage,
      setup: ['RPUSH scores 30 10 20', 'SET code 4711 EX 20', ...masterWith(1), advance(1000)],
      runs: {
        sort: {
          script: ['2> SORT scores', '2> SORT_RO scores'],
          shows: (seen) => /^\(error\) READONLY .* \| 1\) "10"/.test(seen.printed(2)),
        },
        expired: {
          script: [kill(1), advance(20_000), '2> GET code', '2> DBSIZE'],
          shows: replied('(nil)', '(integer) 2'),
        },
        stale: {
          script: ['2> LLEN scores', '2> CONFIG SET replica-serve-stale-data no', '2> LLEN scores'],
          shows: (seen) => seen.printed(3).startsWith('(integer) 3 | OK | (error) MASTERDOWN'),
        },
      },
    },
  ],
};
