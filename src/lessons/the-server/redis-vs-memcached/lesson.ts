import { hashAt } from '../../data-types/contents';
import type { Lesson } from '../../format';
import { byReply, replied, stageOn } from '../../kit';
import { DISK, KILL_AND_RESTART } from '../../persistence/disk-kit';
import type { Seen } from '../../seen';
import { latest, LOOP, rateOf, run, speedUp } from '../loop-kit';

const KEY = 'user:1';
const profile = (city: string, coins: number): string => `'{"city":"${city}","coins":${coins}}'`;
const AS_TEXT = `SET ${KEY} ${profile('Oslo', 10)}`;
const AS_HASH = `HSET ${KEY} name Ana city Oslo coins 10`;

const field = (seen: Seen, name: string): string | undefined => hashAt(seen, KEY).get(name);

export const lesson: Lesson = {
  steps: [
    {
      id: 'opaque',
      stage: stageOn(KEY),
      setup: [AS_TEXT],
      prediction: {
        script: [
          `GET ${KEY}`,
          `2> GET ${KEY}`,
          `2> SET ${KEY} ${profile('Oslo', 15)}`,
          `SET ${KEY} ${profile('Rome', 10)}`,
          `GET ${KEY}`,
        ],
        outcome: (seen) => (/Rome.*10/.test(seen.printed()) ? 'lost' : 'both'),
        expected: 'lost',
      },
    },
    {
      id: 'cas',
      stage: stageOn(KEY),
      setup: [AS_TEXT],
      runs: {
        refused: {
          script: [
            `WATCH ${KEY}`,
            `GET ${KEY}`,
            `2> SET ${KEY} ${profile('Oslo', 15)}`,
            'MULTI',
            `SET ${KEY} ${profile('Rome', 10)}`,
            'EXEC',
          ],
          shows: replied('(nil)'),
        },
        again: {
          script: [`WATCH ${KEY}`, `GET ${KEY}`, 'MULTI', `SET ${KEY} ${profile('Rome', 15)}`, 'EXEC'],
          shows: replied('1) OK'),
        },
      },
    },
    {
      id: 'hash',
      stage: stageOn(KEY),
      setup: [AS_HASH],
      task: {
        goals: {
          moved: (seen) => field(seen, 'city') === 'Rome' && field(seen, 'name') === 'Ana',
          paid: (seen) => field(seen, 'coins') === '15' && field(seen, 'name') === 'Ana',
        },
        solution: [`HSET ${KEY} city Rome`, `2> HINCRBY ${KEY} coins 5`],
        mistakes: [[`SET ${KEY} ${profile('Rome', 15)}`], [`HSET ${KEY} coins 5`]],
      },
    },
    {
      id: 'restart',
      stage: DISK,
      setup: [AS_HASH],
      prediction: {
        script: ['SAVE', `HINCRBY ${KEY} coins 5`, ...KILL_AND_RESTART, `HGET ${KEY} coins`],
        outcome: byReply({ none: '(nil)', ten: '"10"', fifteen: '"15"' }),
        expected: 'ten',
      },
    },
    {
      id: 'cores',
      stage: LOOP,
      setup: [run({ clients: 50 })],
      prediction: {
        script: [run({ clients: 200 })],
        outcome: (seen) => (speedUp(seen) < 1.15 ? 'same' : 'more'),
        expected: 'same',
        facts: (seen) => ({ before: rateOf(latest(seen, 1)), after: rateOf(latest(seen)) }),
      },
    },
    {
      id: 'choose',
      stage: stageOn('board'),
      runs: {
        rank: {
          script: ['ZADD board 70 ana 90 bo 80 cy', 'ZINCRBY board 25 ana', 'ZREVRANK board ana'],
          shows: replied('(integer) 0'),
        },
      },
    },
  ],
};
