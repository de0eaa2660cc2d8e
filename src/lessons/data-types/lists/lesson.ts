import type { Lesson } from '../../format';
import { adding, inOrder, numbered, replied } from '../../kit';
import { guided } from '../../near-misses';
import { byInteger, byNames, inside, listAt, namesReplied, stringsReplied } from '../contents';

const stage = inside('feed');
const PAGE = 5;

function posts(...numbers: number[]): string {
  return numbers.map((number) => `post:${number}`).join(' ');
}

function feedOf(count: number): string {
  return `LPUSH feed ${numbered('post:', count, 1).join(' ')}`;
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'ends',
      stage: inOrder(stage),
      setup: [feedOf(1)],
      prediction: {
        script: ['LPUSH feed post:2 post:3', 'LRANGE feed 0 -1'],
        outcome: byNames({ appended: posts(1, 2, 3), block: posts(2, 3, 1), newest: posts(3, 2, 1) }),
        expected: 'newest',
      },
      runs: {
        queue: {
          script: ['RPOP feed', 'RPOP feed', 'RPOP feed', 'EXISTS feed'],
          shows: replied('"post:1"', '"post:2"', '"post:3"', '(integer) 0'),
        },
      },
    },
    {
      id: 'paging',
      stage,
      setup: [feedOf(9)],
      runs: {
        first: { script: ['LRANGE feed 0 2'], shows: (seen) => namesReplied(seen) === posts(9, 8, 7) },
        spelling: { script: ['COMMAND INFO LRANG DELETE'], shows: replied('1) (nil)\n2) (nil)') },
      },
      prediction: {
        script: ['2> LPUSH feed post:10', 'LRANGE feed 3 5'],
        outcome: byNames({ next: posts(6, 5, 4), repeat: posts(7, 6, 5), skip: posts(5, 4, 3) }),
        expected: 'repeat',
      },
    },
    {
      id: 'cap',
      stage: inOrder(stage),
      setup: [feedOf(8)],
      prediction: {
        script: ['LTRIM feed 0 4', 'LLEN feed'],
        outcome: byInteger({ three: 3, four: 4, five: 5 }),
        expected: 'five',
      },
      runs: {
        publish: {
          script: (seen) => {
            const newest = Number(/\d+$/.exec(listAt(seen, 'feed').at(0) ?? '')?.[0] ?? 0);
            return [`LPUSH feed post:${newest + 1}`, 'LTRIM feed 0 4'];
          },
          shows: (seen) => listAt(seen, 'feed').join(' ') === posts(9, 8, 7, 6, 5),
        },
      },
    },
    {
      id: 'search',
      stage: inside('fans'),
      setup: [adding(['RPUSH fans'], 'user:', 5000, 1)],
      runs: {
        find: { script: ['LPOS fans user:5000'], shows: replied('(integer) 4999') },
        backwards: { script: ['LPOS fans user:5000 RANK -1 MAXLEN 1'], shows: replied('(integer) 4999') },
      },
      prediction: {
        script: ['LPOS fans user:5000 MAXLEN 4999'],
        outcome: (seen) => (seen.replies.at(-1) === null ? 'missed' : 'found'),
        expected: 'missed',
      },
    },
    {
      id: 'feed',
      stage,
      setup: [feedOf(12)],
      task: guided({
        goals: {
          publish: (seen) => listAt(seen, 'feed').at(0) === 'post:13',
          remove: (seen) =>
            listAt(seen, 'feed').includes('post:8') && !listAt(seen, 'feed').includes('post:9'),
          cap: (seen) => listAt(seen, 'feed').length === 10 && listAt(seen, 'feed').includes('post:13'),
          page: (seen) => {
            const page = listAt(seen, 'feed').slice(PAGE, 2 * PAGE);
            return page.length === PAGE && namesReplied(seen) === page.join(' ');
          },
        },
        misses: {
          publish: (seen) => listAt(seen, 'feed').includes('post:13'),
          cap: (seen) => !listAt(seen, 'feed').includes('post:1') && listAt(seen, 'feed').length !== 10,
          page: (seen) => Math.abs(stringsReplied(seen).length - PAGE) <= 1,
        },
        solution: ['LPUSH feed post:13', 'LREM feed 1 post:9', 'LTRIM feed 0 9', 'LRANGE feed 5 9'],
        mistakes: [['RPUSH feed post:13', 'LRANGE feed 5 10', 'LTRIM feed 0 10']],
      }),
    },
  ],
};
