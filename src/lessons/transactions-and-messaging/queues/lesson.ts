import { isArrayReply } from '../../../engine/protocol/reply';
import { inside, listAt, scoresAt } from '../../data-types/contents';
import type { Facts, Lesson } from '../../format';
import { advance, byReply, CLIENTS, replied } from '../../kit';
import type { Seen } from '../../seen';

const stage = { ...inside('jobs'), playsEveryMove: true };
const delayStage = inside('later');
const THREE_JOBS = ['RPUSH jobs mail:1 mail:2 mail:3'];
const DUE_NOW = 'ZRANGE later -inf 1000 BYSCORE';

const hasJob = (seen: Seen, worker: number): boolean => seen.received(worker).some(isArrayReply);
const listed = (seen: Seen, key: string): string => listAt(seen, key).slice(0, 5).join(' ') || '–';
const bothLists = (seen: Seen): Facts => ({ jobs: listed(seen, 'jobs'), working: listed(seen, 'working') });

export const lesson: Lesson = {
  steps: [
    {
      id: 'poll',
      stage,
      setup: ['RPUSH jobs mail:1'],
      runs: {
        pass: { script: ['RPUSH jobs mail:2', '2> LPOP jobs'], shows: replied('"mail:1"') },
        idle: {
          script: ['2> LPOP jobs', '2> LPOP jobs', advance(1000), '2> LPOP jobs'],
          shows: replied('"mail:2"', '(nil)', '(nil)'),
        },
      },
    },
    {
      id: 'block',
      stage: CLIENTS,
      setup: ['2> PING', '3> PING'],
      prediction: {
        script: ['2> BLPOP jobs 30', '3> BLPOP jobs 30', 'RPUSH jobs mail:1'],
        outcome: (seen) => {
          if (hasJob(seen, 2)) return hasJob(seen, 3) ? 'both' : 'first';
          return hasJob(seen, 3) ? 'last' : 'nobody';
        },
        expected: 'first',
      },
      runs: {
        timeout: {
          script: ['LLEN jobs', advance(31_000)],
          shows: (seen) => seen.printed(2) === '(integer) 0 | (nil)' && !seen.client(3)?.blocked,
        },
      },
    },
    {
      id: 'crash',
      stage,
      setup: THREE_JOBS,
      prediction: {
        script: ['2> BLPOP jobs 0', '2> QUIT', 'LRANGE jobs 0 -1'],
        outcome: (seen) => ({ 0: 'front', 2: 'back' })[listAt(seen, 'jobs').indexOf('mail:1')] ?? 'lost',
        expected: 'lost',
      },
    },
    {
      id: 'rescue',
      stage,
      setup: [...THREE_JOBS, '2> BLMOVE jobs working LEFT RIGHT 0', '2> QUIT'],
      liveFacts: bothLists,
      runs: { take: { script: ['3> BLMOVE jobs working LEFT RIGHT 0'], shows: replied('"mail:2"') } },
      task: {
        goals: {
          requeue: (seen) =>
            listAt(seen, 'jobs')[0] === 'mail:1' && !listAt(seen, 'working').includes('mail:1'),
          acknowledge: (seen) => {
            const remaining = [...listAt(seen, 'jobs'), ...listAt(seen, 'working')];
            return seen.replies.includes('mail:2') && remaining.sort().join() === 'mail:1,mail:3';
          },
        },
        solution: [
          '3> BLMOVE jobs working LEFT RIGHT 0',
          '3> LREM working 1 mail:2',
          'LMOVE working jobs LEFT LEFT',
        ],
        mistakes: [['LPUSH jobs mail:1'], ['3> BLMOVE jobs working LEFT RIGHT 0', 'DEL working']],
      },
    },
    {
      id: 'delay',
      stage: delayStage,
      setup: ['ZADD later 900 cancel:7 1500 cancel:8'],
      runs: { due: { script: [DUE_NOW], shows: replied('1) "cancel:7"') } },
      prediction: {
        script: ['ZADD later 1100 remind:ana', 'ZADD later 2000 remind:ana'],
        outcome: (seen) => {
          const scores = scoresAt(seen, 'later');
          if (scores.size === 4) return 'both';
          return scores.get('remind:ana') === 2000 ? 'late' : 'early';
        },
        expected: 'late',
      },
    },
    {
      id: 'claim',
      stage: delayStage,
      setup: ['ZADD later 900 cancel:7 1500 cancel:8'],
      prediction: {
        script: [`2> ${DUE_NOW}`, `3> ${DUE_NOW}`],
        outcome: byReply({ same: '1) "cancel:7"', nothing: '(empty array)', next: '1) "cancel:8"' }),
        expected: 'same',
      },
      runs: {
        remove: {
          script: ['2> ZREM later cancel:7', '3> ZREM later cancel:7'],
          shows: replied('(integer) 1', '(integer) 0'),
        },
      },
    },
  ],
};
