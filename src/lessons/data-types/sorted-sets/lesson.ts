import type { Lesson } from '../../format';
import { byReply, inOrder, replied } from '../../kit';
import { guided } from '../../near-misses';
import { byInteger, byNames, inside, namesReplied, scoresAt } from '../contents';

const stage = inside('board');
const BOARD = 'ZADD board 50 ana 80 bo 70 cy 95 dee 60 eli';
const TIE = ['ZADD board 100 max', 'ZADD board 100 zoe', 'ZADD board 100 ana'];

export const lesson: Lesson = {
  steps: [
    {
      id: 'scores',
      stage: inOrder(stage),
      setup: ['ZADD board 50 ana 80 bo 70 cy'],
      prediction: {
        script: ['ZADD board 40 ana', 'ZSCORE board ana'],
        outcome: byReply({ kept: '"50"', replaced: '"40"', added: '"90"' }),
        expected: 'replaced',
      },
      runs: { add: { script: ['ZINCRBY board 45 ana'], shows: replied('"85"') } },
    },
    {
      id: 'rank',
      stage,
      setup: [BOARD],
      prediction: {
        script: ['ZRANK board dee'],
        outcome: byInteger({ zero: 0, one: 1, four: 4 }),
        expected: 'four',
      },
      runs: {
        mine: { script: ['ZREVRANK board dee'], shows: replied('(integer) 0') },
        top: {
          script: ['ZRANGE board 0 2 REV WITHSCORES'],
          shows: (seen) => namesReplied(seen) === 'dee bo cy',
        },
      },
    },
    {
      id: 'ties',
      stage: inOrder(stage),
      setup: ['ZADD board 80 bo'],
      prediction: {
        script: [...TIE, 'ZRANGE board 0 2 REV'],
        outcome: byNames({ first: 'max zoe ana', alphabet: 'ana max zoe', reverse: 'zoe max ana' }),
        expected: 'reverse',
      },
      runs: {
        skiplist: {
          script: ['CONFIG SET zset-max-listpack-entries 0', ...TIE, 'ZRANGE board 0 -1'],
          fresh: true,
          shows: (seen) =>
            seen.value('board')?.encoding === 'skiplist' && namesReplied(seen) === 'bo ana max zoe',
        },
        shared: { script: ['ZCOUNT board (100 +inf'], shows: replied('(integer) 0') },
      },
    },
    {
      id: 'first-wins',
      stage,
      setup: ['ZADD board 809998 bo'],
      runs: {
        packed: {
          script: ['ZADD board 1009989 max 1009979 zoe 1009969 ana', 'ZRANGE board 0 2 REV'],
          shows: (seen) => namesReplied(seen) === 'max zoe ana',
        },
      },
      prediction: {
        script: [
          'ZADD board 1001700000000001 cy',
          'ZADD board 10001700000000001 dee',
          'ZMSCORE board cy dee',
        ],
        outcome: byReply({
          both: '1) "1001700000000001"\n2) "10001700000000001"',
          rounded: '1) "1001700000000001"\n2) "10001700000000000"',
        }),
        expected: 'rounded',
      },
    },
    {
      id: 'timeline',
      stage: inside('timeline'),
      setup: ['ZADD timeline 900 post:1 915 post:2 930 post:3 945 post:4 1000 post:5 1015 post:6'],
      runs: {
        first: {
          script: ['ZRANGE timeline +inf -inf BYSCORE REV LIMIT 0 2 WITHSCORES'],
          shows: (seen) => namesReplied(seen) === 'post:6 post:5',
        },
        second: {
          script: ['2> ZADD timeline 1030 post:7', 'ZRANGE timeline (1000 -inf BYSCORE REV LIMIT 0 2'],
          shows: (seen) => namesReplied(seen) === 'post:4 post:3',
        },
        prune: { script: ['ZREMRANGEBYSCORE timeline -inf (930'], shows: replied('(integer) 2') },
      },
    },
    {
      id: 'final',
      stage,
      setup: [BOARD],
      task: guided({
        goals: {
          bonus: (seen) => scoresAt(seen, 'board').get('eli') === 85,
          ban: (seen) => scoresAt(seen, 'board').size === 4 && !scoresAt(seen, 'board').has('dee'),
          podium: (seen) => namesReplied(seen) === 'eli bo cy',
        },
        misses: {
          bonus: (seen) => scoresAt(seen, 'board').get('eli') === 25,
          ban: (seen) => scoresAt(seen, 'board').get('dee') === 0,
          podium: (seen) => namesReplied(seen).split(' ').length === 3,
        },
        solution: ['ZINCRBY board 25 eli', 'ZREM board dee', 'ZRANGE board 0 2 REV WITHSCORES'],
        mistakes: [['ZADD board 25 eli', 'ZADD board 0 dee', 'ZRANGE board 0 2']],
      }),
    },
  ],
};
