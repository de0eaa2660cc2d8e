import { textAt } from '../../data-types/contents';
import type { Lesson } from '../../format';
import { byReply, CLIENTS, replied } from '../../kit';
import { LIMITER_ARGUMENTS, trialOf } from './limiter-trial';

const stage = CLIENTS;

const evaluate = (source: string, ...rest: string[]): string => `EVAL "${source}" ${rest.join(' ')}`;
const limiter = (...lines: string[]): string[] => [
  evaluate(lines.join(' '), '1 rate:ana', ...LIMITER_ARGUMENTS),
];

const BUY = evaluate(
  "if tonumber(redis.call('GET', KEYS[1])) < 1 then return 'sold out' end return redis.call('DECR', KEYS[1])",
  '1 stock',
);
const COUNT = "local n = redis.call('INCR', KEYS[1])";
const EXPIRE = "redis.call('EXPIRE', KEYS[1], ARGV[2])";
const DECIDE = 'if n > tonumber(ARGV[1]) then return 0 end return 1';
const DIGEST = 'e0e1f9fabfc9d4800c877a703b823ac0578ff8db';

export const lesson: Lesson = {
  steps: [
    {
      id: 'eval',
      stage,
      setup: ['SET visits 0'],
      runs: {
        call: {
          script: [evaluate("return redis.call('INCRBY', KEYS[1], ARGV[1])", '1 visits 5')],
          shows: replied('(integer) 5'),
        },
      },
      prediction: {
        script: [evaluate('return 7 / 2', '0')],
        outcome: byReply({ exact: '"3.5"', down: '(integer) 3', up: '(integer) 4' }),
        expected: 'down',
      },
    },
    {
      id: 'one-step',
      stage,
      setup: ['SET stock 1', '2> PING'],
      runs: { race: { script: [BUY, `2> ${BUY}`], shows: replied('(integer) 0', '"sold out"') } },
    },
    {
      id: 'no-rollback',
      stage,
      setup: ['MSET stock 5 orders none'],
      prediction: {
        script: [
          evaluate(
            "redis.call('DECR', KEYS[1]) redis.call('RPUSH', KEYS[2], 'ana') redis.call('INCR', KEYS[3])",
            '3 stock orders sold',
          ),
          'MGET stock sold',
        ],
        outcome: (seen) => {
          if (textAt(seen, 'stock') === '5') return 'nothing';
          return textAt(seen, 'sold') === null ? 'before' : 'others';
        },
        expected: 'before',
      },
    },
    {
      id: 'limiter',
      stage,
      task: {
        goals: {
          limits: (seen) => trialOf(seen.latestScript)?.limits === true,
          reopens: (seen) => trialOf(seen.latestScript)?.reopens === true,
          steady: (seen) => trialOf(seen.latestScript)?.ignoresRefusals === true,
        },
        solution: limiter(COUNT, `if n == 1 then ${EXPIRE} end`, DECIDE),
        mistakes: [
          limiter(COUNT, 'return 1'),
          limiter(COUNT, 'if n > ARGV[1] then return 0 end return 1'),
          limiter(COUNT, DECIDE),
          limiter(COUNT, EXPIRE, DECIDE),
        ],
      },
    },
    {
      id: 'cache',
      stage,
      runs: {
        load: {
          script: ['SCRIPT LOAD "return 1"', `EVALSHA ${DIGEST} 0`],
          shows: replied(`"${DIGEST}"`, '(integer) 1'),
        },
        forget: {
          script: ['SCRIPT FLUSH', `EVALSHA ${DIGEST} 0`],
          shows: (seen) => seen.printed().includes('NOSCRIPT'),
        },
      },
    },
    {
      id: 'slow',
      stage,
      setup: ['SET n 0', '2> PING'],
      liveFacts: (seen) => ({ ms: seen.longestCommandMs.toFixed(1) }),
      runs: {
        loop: {
          script: [evaluate("for i = 1, 20000 do redis.call('INCR', KEYS[1]) end", '1 n'), '2> GET n'],
          shows: (seen) => seen.printed() === '"20000"' && seen.longestCommandMs > 10,
        },
        threshold: {
          script: ['CONFIG GET busy-reply-threshold'],
          shows: replied('1) "busy-reply-threshold"\n2) "5000"'),
        },
      },
    },
  ],
};
