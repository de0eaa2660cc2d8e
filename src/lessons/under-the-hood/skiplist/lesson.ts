import type { SearchStep, SkiplistPicture } from '../../../engine/frames/value';
import type { Lesson, LessonStep } from '../../format';
import { byReply, inOrder, KEYSPACE_TABLE, numbered, percent, replied, TICK, valueOf } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const BOARD = valueOf('board');
const PLAYERS = ['ana', 'bo', 'cy', 'dee', 'eli', 'fay', 'gus', 'hal', 'ivy', 'jo', 'kit'];

function addAll(members: string[]): string {
  return `ZADD board ${members.map((member, index) => `${(index + 1) * 10} ${member}`).join(' ')}`;
}

const stage = { view: 'value', subject: BOARD, pinned: true } as const;

const SMALL_SKIPLIST: Omit<LessonStep, 'id'> = {
  stage,
  seed: 8,
  // The lookup ends the rehash of the set's own dict, which the console would otherwise report.
  setup: ['CONFIG SET zset-max-listpack-entries 0', addAll(PLAYERS), 'ZSCORE board ana', TICK],
};

function skiplist(seen: Seen): SkiplistPicture | null {
  const picture = seen.picture('value', BOARD);
  return picture?.kind === 'skiplist' ? picture : null;
}

const hops = (seen: Seen): SearchStep[] =>
  seen.events('value', 'found')[0].path.filter((step) => step.followed);
const shareOfHeight = (seen: Seen, height: number): number =>
  percent(skiplist(seen)!.heights[height - 1], skiplist(seen)!.length);

export const lesson: Lesson = {
  steps: [
    {
      id: 'small',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [addAll(numbered('p', 128))],
      prediction: {
        script: ['ZCARD board', 'OBJECT ENCODING board'],
        outcome: byReply({ skiplist: '"skiplist"', listpack: '"listpack"', ziplist: '"ziplist"' }),
        expected: 'listpack',
      },
      runs: {
        convert: {
          script: ['ZADD board 5 newcomer'],
          shows: (seen) => skiplist(seen)?.length === 129 && seen.events('value', 'convert')[0].limit === 128,
        },
      },
    },
    {
      id: 'search',
      ...SMALL_SKIPLIST,
      runs: {
        drop: {
          script: ['ZRANK board fay'],
          shows: (seen) =>
            seen
              .events('value', 'found')
              .at(-1)!
              .path.some((step) => !step.followed),
        },
      },
      prediction: {
        script: ['ZRANK board jo'],
        outcome: (seen) => `hops-${hops(seen).length}`,
        expected: 'hops-4',
        facts: (seen) => ({
          route: hops(seen)
            .map(({ to }) => PLAYERS[to! - 1])
            .join(' → '),
        }),
      },
    },
    {
      id: 'rank',
      ...SMALL_SKIPLIST,
      facts: (_, rehearse) => {
        const seen = rehearse(['ZRANK board hal']);
        const spans = hops(seen).map(({ from, to }) => to! - from);
        return { spans: spans.join(' + '), sum: hops(seen).at(-1)!.to!, rank: Number(seen.replies[0]) };
      },
      runs: { rank: { script: ['ZRANK board hal'], shows: replied('(integer) 7') } },
      prediction: {
        script: ['ZSCORE board hal'],
        outcome: (seen) => (seen.events('value', 'found').length === 0 ? 'none' : 'same'),
        expected: 'none',
      },
    },
    {
      id: 'ties',
      ...SMALL_SKIPLIST,
      stage: inOrder(stage),
      prediction: {
        script: ['ZADD board 55 zoe', 'ZADD board 55 amy', 'ZRANGE board 55 55 BYSCORE'],
        outcome: byReply({ arrival: '1) "zoe"\n2) "amy"', bytes: '1) "amy"\n2) "zoe"', replace: '1) "amy"' }),
        expected: 'bytes',
      },
    },
    {
      id: 'insert',
      ...SMALL_SKIPLIST,
      task: guided({
        goals: {
          third: (seen) => {
            const list = skiplist(seen);
            return list?.nodes.find(({ member }) => member === 'max')?.rank === (list?.length ?? 0) - 2;
          },
          tall: (seen) => seen.events('value', 'insert').some(({ levels }) => levels > 1),
        },
        misses: {
          third: (seen) => skiplist(seen)?.nodes.some(({ member }) => member === 'max') ?? false,
        },
        solution: ['ZADD board 95 max', 'ZADD board 1 a 2 b 3 c 4 e', 'ZADD board 45 d'],
        mistakes: [['ZADD board 25 max'], ['ZADD board 999999 giant']],
      }),
    },
    {
      id: 'levels',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [addAll(numbered('p', 10_000))],
      prediction: {
        script: ['ZRANK board p7777'],
        outcome: (seen) => ['none', 'quarter', 'half', 'most'][Math.round(shareOfHeight(seen, 1) / 25)],
        expected: 'most',
        facts: (seen) => {
          const { heights, length } = skiplist(seen)!;
          const links = heights.reduce((sum, count, index) => sum + count * (index + 1), 0);
          return {
            one: heights[0],
            two: heights[1],
            three: heights[2],
            four: heights[3],
            links: links / length,
            hops: hops(seen).length,
          };
        },
      },
    },
    {
      id: 'tree',
      ...SMALL_SKIPLIST,
      runs: {
        range: {
          script: ['ZRANGE board 75 105 BYSCORE'],
          shows: (seen) =>
            seen.events('value', 'found').length === 1 && seen.printed() === '1) "hal"\n2) "ivy"\n3) "jo"',
        },
        remove: { script: ['ZREM board gus'], shows: (seen) => seen.events('value', 'delete').length === 1 },
      },
    },
  ],
};
