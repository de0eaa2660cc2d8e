import type { Facts, Lesson, Move } from '../../format';
import { advance } from '../../kit';
import type { Seen } from '../../seen';
import {
  BLACKOUT,
  commandsIn,
  DISK,
  fileIn,
  fsyncTakes,
  KILL_AND_RESTART,
  persistenceIn,
  startedWith,
  writingFor,
} from '../disk-kit';

const stage = DISK;
const INCREMENT = '.incr.aof';
const withAof = startedWith('appendonly yes');
const RUSH = writingFor(4900);
const ORDERS = ['order:1', 'order:2', 'order:3'];
const SET_ORDERS = ORDERS.map((key) => `SET ${key} paid`);

const policy = (name: string): Move => `CONFIG SET appendfsync ${name}`;
const losses = (seen: Seen): Facts => ({
  acknowledged: seen.network.ledger.acknowledged,
  lost: seen.lost.count,
});

function isAllSynced(seen: Seen): boolean {
  const { written, synced } = fileIn(seen, INCREMENT);
  return written > 0 && synced === written;
}

/** Unlike the time of the command itself, it includes the write and any fsync that follow it. */
function microsToReply(seen: Seen, start: Seen): number {
  return Math.round((seen.elapsedMs - start.elapsedMs) * 1000);
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'log',
      stage,
      setup: withAof,
      prediction: {
        script: ['SET code 1234 EX 60', 'GET code', 'SETNX code 9999', 'SADD prizes bike', 'SPOP prizes'],
        outcome: (seen) => ({ 3: 'three', 4: 'four', 5: 'five' })[commandsIn(seen, INCREMENT).length] ?? '',
        expected: 'three',
        facts(seen) {
          const [first, second, third] = commandsIn(seen, INCREMENT);
          return { first, second, third };
        },
      },
      runs: {
        replay: {
          script: [advance(45_000), ...KILL_AND_RESTART, 'TTL code'],
          shows: (seen) => seen.printed() === '(integer) 15',
        },
      },
    },
    {
      id: 'stages',
      stage,
      setup: withAof,
      liveFacts(seen) {
        const { written, synced } = fileIn(seen, INCREMENT);
        return { buffered: persistenceIn(seen).aof.bufferedBytes, cached: written - synced, synced };
      },
      runs: {
        write: {
          script: ['SET order:1 paid'],
          shows: (seen) => fileIn(seen, INCREMENT).written > 0 && fileIn(seen, INCREMENT).synced === 0,
        },
        wait: { script: [advance(1200)], shows: isAllSynced },
      },
    },
    {
      id: 'kill',
      stage,
      setup: withAof,
      liveFacts: losses,
      prediction: {
        script: [...RUSH, ...KILL_AND_RESTART],
        outcome: ({ lost }) => (lost.count === 0 ? 'none' : lost.count <= 100 ? 'second' : 'all'),
        expected: 'none',
      },
      runs: {
        power: {
          script: [...RUSH, ...BLACKOUT],
          fresh: true,
          shows: ({ lost }) => lost.count > 50 && lost.count <= 100,
        },
      },
    },
    {
      id: 'policies',
      stage,
      setup: withAof,
      facts(_, rehearse) {
        const entries = ['always', 'everysec', 'no'].flatMap((name) => [
          [`${name}Lost`, rehearse([policy(name), ...RUSH, ...BLACKOUT]).lost.count],
          [`${name}Micros`, microsToReply(rehearse([policy(name), 'SET a 1']), rehearse([policy(name)]))],
        ]);
        return Object.fromEntries(entries) as Facts;
      },
      runs: {
        always: {
          script: [policy('always'), ...RUSH, ...BLACKOUT],
          fresh: true,
          shows: (seen) => seen.lost.count === 0 && seen.db.keys.size > 400,
        },
        no: {
          script: [policy('no'), ...RUSH, ...BLACKOUT],
          fresh: true,
          shows: (seen) => seen.lost.count > 400 && seen.db.keys.size === 0,
        },
      },
    },
    {
      id: 'slow',
      stage,
      setup: [...withAof, fsyncTakes(5000)],
      liveFacts: (seen) => ({
        buffered: persistenceIn(seen).aof.bufferedBytes,
        lost: seen.lost.count,
        failed: seen.network.writer?.failed ?? 0,
        delayed: persistenceIn(seen).aof.delayedFsyncs,
      }),
      runs: {
        pile: { script: writingFor(2900), shows: (seen) => persistenceIn(seen).aof.isPostponed },
        kill: { script: KILL_AND_RESTART, shows: ({ lost }) => lost.count > 150 && lost.count <= 200 },
        stall: {
          script: writingFor(6500),
          fresh: true,
          shows: (seen) => persistenceIn(seen).aof.delayedFsyncs === 1 && seen.network.writer!.failed > 0,
        },
      },
    },
    {
      id: 'batch',
      stage,
      setup: [...withAof, fsyncTakes(10)],
      liveFacts: (seen) => ({
        writes: commandsIn(seen, INCREMENT).filter((line) => !/^(MULTI|EXEC)$/.test(line)).length,
        fsyncs: seen.disk.fsyncsOf(fileIn(seen, INCREMENT).path),
      }),
      task: {
        goals: {
          safe: (seen) => seen.server.settings.appendfsync === 'always',
          once: (seen) =>
            seen.latestWrites >= ORDERS.length &&
            ORDERS.every((key) => seen.value(key) !== null) &&
            isAllSynced(seen),
        },
        solution: [policy('always'), 'MULTI', ...SET_ORDERS, 'EXEC'],
        mistakes: [
          [policy('always'), ...SET_ORDERS],
          ['MULTI', ...SET_ORDERS, 'EXEC', advance(2000)],
        ],
      },
    },
  ],
};
