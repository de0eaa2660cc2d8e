import type { QuicklistStep } from '../../../engine/frames/quicklist';
import { ListValue } from '../../../engine/values/list';
import type { Lesson } from '../../format';
import { adding, byReply, bytesOf, KEYSPACE_TABLE, numbered, stageOn, valueOf } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const nodeLimit = (limit: number): string => `CONFIG SET list-max-listpack-size ${limit}`;
const pushNumbered = (key: string, prefix: string, count: number): string =>
  `RPUSH ${key} ${numbered(prefix, count).join(' ')}`;

function nodesOf(seen: Seen, key: string): number {
  const value = seen.value(key);
  return value instanceof ListValue ? value.store.nodeCount : 0;
}

function stepsOf<What extends QuicklistStep['what']>(
  seen: Seen,
  what: What,
): Extract<QuicklistStep, { what: What }>[] {
  const steps: QuicklistStep[] = seen.events('value', 'quicklist');
  return steps.filter((step): step is Extract<QuicklistStep, { what: What }> => step.what === what);
}

const LOG_PREFIX = 'GET/shop/item/';
const LOG_LINES = 3000;
const writeLog = adding(['RPUSH log'], LOG_PREFIX, LOG_LINES);

export const lesson: Lesson = {
  steps: [
    {
      id: 'linked',
      stage: { view: 'value', subject: valueOf('chain') },
      setup: [nodeLimit(1), pushNumbered('chain', 'job:', 1000), nodeLimit(-2)],
      facts: (seen) => ({ chain: bytesOf(seen, 'chain') }),
      prediction: {
        script: [adding(['RPUSH packed'], 'job:', 1000), 'LINDEX packed 0'],
        outcome: (seen) => {
          const share = bytesOf(seen, 'packed') / bytesOf(seen, 'chain');
          return share > 0.7 ? 'most' : share > 0.2 ? 'half' : 'sliver';
        },
        expected: 'sliver',
        facts: (seen) => ({ packed: bytesOf(seen, 'packed'), nodes: nodesOf(seen, 'packed') }),
      },
    },
    {
      id: 'small',
      stage: stageOn('todo'),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: ['RPUSH todo wash cook eat'],
      prediction: {
        script: ['OBJECT ENCODING todo'],
        outcome: byReply({ ziplist: '"ziplist"', listpack: '"listpack"', quicklist: '"quicklist"' }),
        expected: 'quicklist',
      },
      runs: {
        grow: {
          script: [adding(['RPUSH todo'], '', 10_000), 'OBJECT ENCODING todo'],
          shows: (seen) => nodesOf(seen, 'todo') === 5 && seen.printed() === '"quicklist"',
        },
      },
    },
    {
      id: 'ends',
      stage: stageOn('q'),
      setup: [nodeLimit(4), 'RPUSH q a b c d e f'],
      prediction: {
        script: ['LPUSH q z'],
        outcome: (seen) => (stepsOf(seen, 'push')[0].isNewNode ? 'node' : 'shift'),
        expected: 'node',
      },
      runs: { pop: { script: ['LPOP q'], shows: (seen) => stepsOf(seen, 'pop')[0].freedNodes === 1 } },
    },
    {
      id: 'split',
      stage: stageOn('q'),
      setup: [nodeLimit(4), 'RPUSH q a b c d e f g h i j k l m'],
      task: guided({
        goals: {
          split: (seen) => stepsOf(seen, 'split').length > 0,
          merge: (seen) => stepsOf(seen, 'merge').length > 0,
        },
        misses: {
          split: (seen) => seen.writes > 0,
          merge: (seen) => stepsOf(seen, 'split').length > 0,
        },
        solution: ['LINSERT q AFTER k x'],
        mistakes: [['LINSERT q AFTER d x'], ['LINSERT q AFTER b x'], ['LREM q 1 j', 'LREM q 1 k']],
      }),
    },
    {
      id: 'middle',
      stage: stageOn('jobs'),
      setup: [pushNumbered('jobs', '', 100_000)],
      facts: (seen) => ({ nodes: nodesOf(seen, 'jobs') }),
      prediction: {
        script: ['LINDEX jobs 70000'],
        outcome: (seen) => (stepsOf(seen, 'read')[0].fromHead ? 'head' : 'tail'),
        expected: 'tail',
        facts: (seen) => ({ skipped: stepsOf(seen, 'read')[0].skippedNodes }),
      },
    },
    {
      id: 'compress',
      stage: stageOn('log'),
      setup: [pushNumbered('log', LOG_PREFIX, LOG_LINES)],
      facts: (seen) => ({ before: bytesOf(seen, 'log') }),
      liveFacts: (seen) => ({ now: bytesOf(seen, 'log') }),
      runs: {
        rebuild: {
          script: ['CONFIG SET list-compress-depth 1', 'DEL log', writeLog, 'LINDEX log 0'],
          shows: (seen) => {
            const picture = seen.picture('value', valueOf('log'));
            const plain =
              picture?.kind === 'quicklist' ? picture.nodes.filter((node) => !node.compressedBytes) : [];
            return plain.map(({ number }) => number).join() === `1,${nodesOf(seen, 'log')}`;
          },
        },
      },
    },
  ],
};
