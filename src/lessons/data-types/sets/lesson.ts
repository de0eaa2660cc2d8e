import type { Lesson, Staging } from '../../format';
import { adding, inOrder, replied, TICK, valueOf } from '../../kit';
import { guided } from '../../near-misses';
import {
  byInteger,
  byNames,
  exists,
  inside,
  LATEST_VALUE,
  namesReplied,
  setAt,
  stringsReplied,
} from '../contents';

const FRIENDS = ['SADD friends:ana cy dee eli', 'SADD friends:bo dee eli fay gus'];
const WITH_FEW = 'SINTERCARD 2 fans:star fans:ana';
const WITH_MANY = 'SINTERCARD 2 fans:star fans:rival';

function bucketsOf(key: string): Staging {
  return { view: 'dict', subject: valueOf(key), pinned: true };
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'likes',
      stage: bucketsOf('likes'),
      setup: ['SADD likes ana bo'],
      prediction: {
        script: ['SADD likes bo cy cy'],
        outcome: byInteger({ one: 1, two: 2, three: 3 }),
        expected: 'one',
      },
      runs: {
        ask: { script: ['SCARD likes', 'SISMEMBER likes cy'], shows: replied('(integer) 3', '(integer) 1') },
      },
    },
    {
      id: 'order',
      stage: inOrder(LATEST_VALUE),
      setup: ['SADD likes ana bo cy'],
      prediction: {
        script: ['SADD ids 30 10 20', 'SMEMBERS ids'],
        outcome: (seen) =>
          ({ '10,20,30': 'sorted', '30,10,20': 'added' })[stringsReplied(seen).join()] ?? 'hashed',
        expected: 'sorted',
      },
      runs: {
        word: {
          script: ['SADD ids guest', 'SMEMBERS ids'],
          shows: (seen) =>
            seen.value('ids')?.encoding === 'hashtable' &&
            stringsReplied(seen).filter(Number).join() !== '10,20,30',
        },
      },
    },
    {
      id: 'friends',
      stage: bucketsOf('friends:bo'),
      setup: FRIENDS,
      runs: {
        mutual: {
          script: ['SINTER friends:ana friends:bo'],
          shows: (seen) => stringsReplied(seen).sort().join() === 'dee,eli',
        },
        union: {
          script: ['SUNION friends:ana friends:bo'],
          shows: (seen) => namesReplied(seen).split(' ').length === 5,
        },
      },
      prediction: {
        script: ['SDIFF friends:ana friends:bo'],
        outcome: byNames({ first: 'cy' }),
        expected: 'first',
      },
    },
    {
      id: 'cost',
      stage: bucketsOf('fans:star'),
      setup: [
        adding(['SADD fans:star', 'SADD fans:rival'], 'user:', 2000),
        'SADD fans:ana user:1 user:2 user:3',
        TICK,
      ],
      facts: (seen, rehearse) => {
        const micros = (line: string): number =>
          Math.round((rehearse([line]).elapsedMs - seen.elapsedMs) * 1000);
        return { few: micros(WITH_FEW), many: micros(WITH_MANY) };
      },
      runs: {
        few: { script: [WITH_FEW], shows: replied('(integer) 3') },
        many: { script: [WITH_MANY], shows: replied('(integer) 2000') },
        limit: { script: [`${WITH_MANY} LIMIT 100`], shows: replied('(integer) 100') },
      },
    },
    {
      id: 'raffle',
      stage: inside('raffle'),
      setup: ['SADD raffle ana bo cy dee eli fay'],
      prediction: {
        script: ['SRANDMEMBER raffle 2', 'SPOP raffle', 'SCARD raffle'],
        outcome: byInteger({ three: 3, five: 5, six: 6 }),
        expected: 'five',
      },
    },
    {
      id: 'network',
      stage: LATEST_VALUE,
      setup: [...FRIENDS, 'SADD likes ana bo cy'],
      task: guided({
        goals: {
          unlike: (seen) => setAt(seen, 'likes').join() === 'ana,cy',
          mutual: (seen) => setAt(seen, 'mutual').join() === 'dee,eli',
          suggest: (seen) => setAt(seen, 'suggest:ana').join() === 'fay,gus',
        },
        misses: {
          mutual: exists('mutual'),
          suggest: (seen) => setAt(seen, 'suggest:ana').join() === 'cy',
        },
        solution: [
          'SREM likes bo',
          'SINTERSTORE mutual friends:ana friends:bo',
          'SDIFFSTORE suggest:ana friends:bo friends:ana',
          'SMEMBERS suggest:ana',
        ],
        mistakes: [
          [
            'DEL likes',
            'SUNIONSTORE mutual friends:ana friends:bo',
            'SDIFFSTORE suggest:ana friends:ana friends:bo',
          ],
        ],
      }),
    },
  ],
};
