import { formatReply } from '../../../engine/protocol/format-reply';
import type { Lesson, Move } from '../../format';
import { advance, byReply } from '../../kit';
import { addNode, attach, heal, kill, NETWORK, partition, restart } from '../../network-kit';
import type { Seen } from '../../seen';
import { bytesBehind, latestResync, masterWith, offsetOf } from '../replicas';

const stage = NETWORK;
const MEGABYTE = 2 ** 20;
const LONGEST_COMMAND_SHOWN = 40;
const PRODUCTS: Move = { kind: 'fill', prefix: 'product:', count: 1000, valueBytes: 300 };
/** Made-up values compress to almost nothing, which would make a full sync look cheaper than a partial one. */
const UNCOMPRESSED = 'CONFIG SET rdbcompression no';
/** The replica has followed some of the stream, so the drawing has that to show too. */
const IN_STEP: Move[] = [UNCOMPRESSED, ...masterWith(1), PRODUCTS, advance(1000)];
const CUT_OFF: Move[] = [partition([2]), 'CLIENT KILL TYPE replica'];
const BUSY_OUTAGE: Move[] = [...CUT_OFF, { kind: 'fill', prefix: 'order:', count: 200, valueBytes: 10_000 }];
const RECONNECT: Move[] = [heal(), advance(7000)];
const OUTAGE = [...BUSY_OUTAGE, ...RECONNECT];

const detail = (seen: Seen, kind: string, name: string): number =>
  Number(seen.milestones(kind).at(-1)?.details[name] ?? 0);
const hasResumedFar = (seen: Seen): boolean => detail(seen, 'partial-resync', 'bytes') > 1.5 * MEGABYTE;

export const lesson: Lesson = {
  steps: [
    {
      id: 'first-sync',
      stage,
      setup: ['MSET price 10 stock 3', addNode(), attach(2, 2), '2> SET draft hello'],
      prediction: {
        script: ['2> REPLICAOF 10.0.0.1 6379', advance(7000), '2> DBSIZE'],
        outcome: byReply({ own: '(integer) 1', replaced: '(integer) 2', merged: '(integer) 3' }),
        expected: 'replaced',
        facts: (seen) => ({
          waited: Math.round(
            (seen.milestones('snapshot-started')[0].atMs - seen.milestones()[0].atMs) / 1000,
          ),
        }),
      },
      runs: {
        diskless: {
          script: ['CONFIG GET repl-diskless-sync'],
          shows: (seen) =>
            seen.printed().endsWith('"yes"') &&
            seen.milestones('snapshot-started')[0].details.target === 'sockets',
        },
      },
    },
    {
      id: 'stream',
      stage,
      setup: [...masterWith(1), 'SADD prizes pen mug cap', advance(1), '2> MONITOR', 'PING'],
      liveFacts: (seen) => ({
        master: offsetOf(seen, 1),
        replica: offsetOf(seen, 2),
        arrived: monitored(seen).join(' · ') || '—',
      }),
      runs: {
        write: { script: ['SET a 1'], shows: (seen) => bytesBehind(seen, 2) === 27 },
        arrive: { script: [advance(1)], shows: (seen) => bytesBehind(seen, 2) === 0 },
        effects: {
          script: ['GET a', 'DEL missing', 'SPOP prizes', 'EXPIRE a 60', advance(1)],
          shows: (seen) => /^SET a 1,SREM prizes \w+,PEXPIREAT a \d+$/.test(monitored(seen).join()),
        },
      },
    },
    {
      id: 'resume',
      stage,
      setup: [UNCOMPRESSED, PRODUCTS, ...masterWith(1)],
      facts: (seen) => ({ keys: seen.db.keys.size }),
      prediction: {
        script: [...CUT_OFF, 'SET price 12', 'INCR sold', ...RECONNECT],
        outcome: (seen) => (bytesBehind(seen, 2) > 0 ? 'nothing' : latestResync(seen)),
        expected: 'partial',
        facts: (seen) => ({ sent: detail(seen, 'partial-resync', 'bytes') }),
      },
    },
    {
      id: 'overrun',
      stage,
      setup: IN_STEP,
      runs: {
        outage: { script: BUSY_OUTAGE, shows: (seen) => Math.round(bytesBehind(seen, 2) / 1e6) === 2 },
        back: {
          script: RECONNECT,
          shows: (seen) =>
            seen.milestones('full-resync').at(-1)?.details.reason === 'behind-backlog' &&
            detail(seen, 'snapshot-loaded', 'keys') === 1200 &&
            detail(seen, 'snapshot-loaded', 'bytes') > 2 * MEGABYTE,
        },
      },
    },
    {
      id: 'size-it',
      stage,
      setup: IN_STEP,
      runs: { outage: { script: OUTAGE, shows: (seen) => latestResync(seen) === 'full' } },
      task: {
        goals: {
          partial: hasResumedFar,
          frugal: (seen) =>
            hasResumedFar(seen) &&
            (seen.serverOf(1)?.settings['repl-backlog-size'] ?? Infinity) <= 5 * MEGABYTE,
        },
        solution: ['CONFIG SET repl-backlog-size 4mb', ...OUTAGE],
        mistakes: [
          ['2> CONFIG SET repl-backlog-size 4mb', ...OUTAGE],
          [...BUSY_OUTAGE, 'CONFIG SET repl-backlog-size 4mb', ...RECONNECT],
          ['CONFIG SET repl-backlog-size 1gb', ...OUTAGE],
        ],
      },
    },
    {
      id: 'two-ids',
      stage,
      setup: [...masterWith(2), 'MSET price 10 stock 3', advance(1)],
      runs: {
        promote: {
          script: [kill(1), '2> REPLICAOF NO ONE', '2> SET price 11'],
          shows: (seen) => seen.serverOf(2)?.role.ancestor?.id === seen.serverOf(3)?.role.replicationId,
        },
        follow: {
          script: ['3> REPLICAOF 10.0.0.2 6379', advance(10), '3> GET price'],
          shows: (seen) => latestResync(seen) === 'partial' && seen.printed() === '"11"',
        },
      },
    },
    {
      id: 'empty-master',
      stage,
      setup: ['CONFIG SET save ""', PRODUCTS, ...masterWith(1)],
      facts: (seen) => ({ keys: seen.db.keys.size }),
      prediction: {
        script: [kill(1), restart(1), advance(7000), '2> DBSIZE'],
        outcome: (seen) =>
          seen.node(2)?.keyCount === 0 ? 'wiped' : seen.node(1)?.keyCount === 0 ? 'kept' : 'restored',
        expected: 'wiped',
      },
    },
  ],
};

/** The latest commands that MONITOR has shown on the replica, without their times and quotes. */
function monitored(seen: Seen): string[] {
  const lines = seen.received(2).map((reply) => formatReply(reply, 2));
  return lines.slice(-3).map((line) => line.replace(/^.*?\] |"/g, '').slice(0, LONGEST_COMMAND_SHOWN));
}
