import type { Lesson, Move, Staging } from '../../format';
import { inOrder, KEYSPACE, KEYSPACE_TABLE, numbered, setKeys, TICK } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const stage: Staging = { view: 'scan', subject: KEYSPACE, pinned: true };

/** Chosen so that each has a bucket to itself. */
const FOUR_KEYS = ['bo', 'fay', 'dee', 'cy'];
const EIGHT_KEYS = [...FOUR_KEYS, 'liv', 'sam', 'eve', 'hal'];
const SURVIVORS = ['yan', 'cy', 'zoe'];

/** Leaves these keys in a table that has grown to 32 buckets. */
function thinnedTo(keys: string[]): Move[] {
  const fillers = numbered('tmp:', 17 - keys.length);
  return [setKeys([...keys, ...fillers]), TICK, `DEL ${fillers.join(' ')}`];
}

const cursors = (seen: Seen): number[] => seen.events('scan', 'reply').map(({ cursor }) => cursor);
const nextCall = (seen: Seen): Move[] => [`SCAN ${cursors(seen).at(-1) ?? 0} COUNT 1`];
const returned = (seen: Seen): string[] =>
  seen.events('scan', 'visit').flatMap(({ keys }) => keys.map(({ key }) => key));
const hasShrunk = (seen: Seen): boolean => seen.events('scan', 'resize').some(({ from, to }) => to < from);

function judge(keys: string[], found: string[]): 'missed' | 'repeated' | 'once' {
  if (keys.some((key) => !found.includes(key))) return 'missed';
  return new Set(found).size < found.length ? 'repeated' : 'once';
}

function bucketOf({ server }: Seen, key: string, size: number): number {
  return server.runtime.hash(key) % size;
}

/** What a cursor counting 0, 1, 2… returns, with one call before the table's resize and the rest after it. */
function plainCounter(seen: Seen): string[] {
  const [{ from, to }] = seen.events('dict', 'resize');
  const found: string[] = [];
  let cursor = 0;
  const visit = (size: number): void => {
    found.push(...SURVIVORS.filter((key) => bucketOf(seen, key, size) === cursor));
    cursor++;
  };
  while (found.length === 0) visit(from);
  while (cursor < to) visit(to);
  return found;
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'order',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [setKeys(FOUR_KEYS)],
      liveFacts: (seen) => ({ cursors: [0, ...cursors(seen)].slice(-6).join(' → ') }),
      prediction: {
        script: ['SCAN 0 COUNT 1'],
        outcome: (seen) => `cursor-${cursors(seen)[0]}`,
        expected: 'cursor-2',
      },
      runs: { next: { script: nextCall, shows: (seen) => cursors(seen).join() === '2,1' } },
    },
    {
      id: 'carry',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [setKeys(EIGHT_KEYS), TICK, 'SCAN 0 COUNT 3'],
      prediction: {
        script: ['SCAN 6 COUNT 1'],
        outcome: (seen) => `cursor-${cursors(seen)[0]}`,
        expected: 'cursor-1',
      },
      runs: {
        whole: {
          script: ['SCAN 0 COUNT 100'],
          shows: (seen) =>
            seen
              .events('scan', 'visit', { since: 2 })
              .map(({ cursor }) => cursor)
              .join() === '0,4,2,6,1,5,3,7',
        },
      },
    },
    {
      id: 'grow',
      stage: inOrder(stage),
      setup: [setKeys(FOUR_KEYS)],
      prediction: {
        script: ['SCAN 0 COUNT 1', 'SCAN 2 COUNT 1', 'SET liv 5', TICK, 'SCAN 1 COUNT 100'],
        outcome: (seen) => (returned(seen).includes('liv') ? 'newcomer' : judge(FOUR_KEYS, returned(seen))),
        expected: 'once',
        facts: (seen) => ({ returned: returned(seen).join(', '), bucket: bucketOf(seen, 'liv', 8) }),
      },
    },
    {
      id: 'counter',
      stage: inOrder(stage),
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: thinnedTo(SURVIVORS),
      facts: (seen) => ({
        buckets: seen.db.keys.table.size,
        ...Object.fromEntries(SURVIVORS.map((key) => [key, bucketOf(seen, key, seen.db.keys.table.size)])),
      }),
      prediction: {
        script: ['SCAN 0 COUNT 1', TICK, 'SCAN 18 COUNT 100'],
        outcome: (seen) =>
          cursors(seen).join() === '18,0' && judge(SURVIVORS, returned(seen)) === 'repeated'
            ? judge(SURVIVORS, plainCounter(seen))
            : 'not-one-scan',
        expected: 'missed',
        facts: (seen) => ({
          counter: plainCounter(seen).join(', '),
          scan: returned(seen).join(', '),
          merged: bucketOf(seen, 'zoe', seen.db.keys.table.size),
        }),
      },
    },
    {
      id: 'duplicate',
      stage,
      setup: [...thinnedTo(['liv', 'hal', 'sam', 'cy']), TICK],
      task: guided({
        goals: {
          shrink: hasShrunk,
          twice: (seen) =>
            hasShrunk(seen) &&
            seen
              .events('scan', 'visit', { since: seen.actionCount })
              .some(({ keys }) => keys.some(({ duplicate }) => duplicate)),
        },
        misses: {
          shrink: (seen) => seen.events('dict', 'resize').length > 0,
          twice: (seen) => hasShrunk(seen) && cursors(seen).at(-1) === 0,
        },
        solution: ['SCAN 0 COUNT 1', 'DEL cy', TICK, 'SCAN 16 COUNT 1'],
        mistakes: [
          ['SCAN 0 COUNT 1', 'SCAN 0 COUNT 1'],
          ['DEL cy', TICK, 'SCAN 0'],
          ['SCAN 0 COUNT 1', 'DEL liv', TICK, 'SCAN 16'],
        ],
      }),
    },
    {
      id: 'loop',
      stage,
      setup: [setKeys([...EIGHT_KEYS.slice(1), 'user:1']), TICK],
      runs: {
        empty: {
          script: ['SCAN 0 MATCH user:* COUNT 1'],
          shows: (seen) => {
            const [reply] = seen.events('scan', 'reply');
            return reply.cursor !== 0 && reply.collected > 0 && reply.returned === 0;
          },
        },
      },
    },
  ],
};
