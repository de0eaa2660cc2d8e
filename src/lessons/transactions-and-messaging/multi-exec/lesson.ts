import { textAt } from '../../data-types/contents';
import type { Facts, Lesson } from '../../format';
import { byReply, CLIENTS, replied } from '../../kit';
import type { Seen } from '../../seen';

const stage = CLIENTS;
const ACCOUNTS = ['MSET ana 100 bo 50'];
const BAD_AMOUNT = ['MULTI', 'DECRBY ana 30', 'INCRBY bo 30.0', 'INCR transfers', 'EXEC'];

const balance = (seen: Seen, name: string): number => Number(textAt(seen, name)) || 0;
const total = (seen: Seen): number => balance(seen, 'ana') + balance(seen, 'bo') + balance(seen, 'cy');
const books = (seen: Seen): Facts => ({
  ana: balance(seen, 'ana'),
  bo: balance(seen, 'bo'),
  total: total(seen),
});

function whatRan(seen: Seen): string {
  if (seen.writes === 0) return 'nothing';
  return textAt(seen, 'transfers') === null ? 'before' : 'others';
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'queue',
      stage,
      setup: [...ACCOUNTS, '2> PING'],
      prediction: {
        script: ['MULTI', 'DECRBY ana 30', '2> GET ana'],
        outcome: byReply({ debited: '"70"', untouched: '"100"', waits: 'QUEUED' }),
        expected: 'untouched',
      },
      runs: {
        exec: {
          script: ['INCRBY bo 30', 'EXEC', '2> MGET ana bo'],
          shows: replied('1) (integer) 70\n2) (integer) 80', '1) "70"\n2) "80"'),
        },
      },
    },
    {
      id: 'blind',
      stage,
      setup: ACCOUNTS,
      runs: {
        read: {
          script: ['MULTI', 'GET ana', '2> SET ana 5', 'EXEC'],
          shows: replied('QUEUED', 'OK', '1) "5"'),
        },
        discard: { script: ['MULTI', 'DEL bo', 'DISCARD', 'GET bo'], shows: replied('"50"') },
        watch: {
          script: ['MULTI', 'WATCH ana', 'PING', 'EXEC'],
          shows: replied('(error) ERR WATCH inside MULTI is not allowed', 'QUEUED', '1) PONG'),
        },
      },
    },
    {
      id: 'refused',
      stage,
      setup: ACCOUNTS,
      liveFacts: books,
      prediction: {
        script: ['MULTI', 'DECRBY ana 30', 'INCRBY bo', 'INCR transfers', 'EXEC'],
        outcome: (seen) => (seen.printed().includes('EXECABORT') ? whatRan(seen) : seen.printed()),
        expected: 'nothing',
      },
    },
    {
      id: 'no-rollback',
      stage,
      setup: ACCOUNTS,
      liveFacts: books,
      prediction: { script: BAD_AMOUNT, outcome: whatRan, expected: 'others' },
    },
    {
      id: 'repair',
      stage,
      setup: [...ACCOUNTS, ...BAD_AMOUNT],
      liveFacts: (seen) => ({ ...books(seen), cy: balance(seen, 'cy') }),
      task: {
        goals: {
          repair: (seen) => balance(seen, 'bo') === 80 && total(seen) === 150,
          transfer: (seen) =>
            seen.latestWrites >= 2 && balance(seen, 'ana') === 50 && balance(seen, 'cy') === 20,
        },
        solution: ['INCRBY bo 30', 'MULTI', 'DECRBY ana 20', 'INCRBY cy 20', 'EXEC'],
        mistakes: [['DISCARD'], ['INCRBY bo 30', 'DECRBY ana 20', 'INCRBY cy 20']],
      },
    },
    {
      id: 'acid',
      stage,
      setup: ACCOUNTS,
      runs: {
        overdraw: { script: ['MULTI', 'DECRBY ana 500', 'EXEC'], shows: replied('1) (integer) -400') },
        durable: { script: ['CONFIG GET appendonly'], shows: replied('1) "appendonly"\n2) "no"') },
      },
    },
  ],
};
