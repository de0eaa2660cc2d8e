import { textFromBytes } from '../../../engine/base/bytes';
import { loopLab } from '../../../engine/labs/loop/lab';
import type { Exchange } from '../../../engine/labs/loop/picture';
import { encodeRequest } from '../../../engine/protocol/reply-reader';
import type { Lesson } from '../../format';
import type { Seen } from '../../seen';
import { CONNECT, LOOP, send } from '../loop-kit';

const exchanges = (seen: Seen): Exchange[] => seen.lab(loopLab).exchanges;
const last = (seen: Seen): Exchange => exchanges(seen).at(-1)!;
const answers = (seen: Seen, count: number): string[] =>
  exchanges(seen)
    .slice(-count)
    .map(({ received }) => received);

/** The commands that arrived as arrays, in however many pieces. */
function arrayCommands(seen: Seen): string[][] {
  const stream = exchanges(seen).reduce((bytes, { sent }) => bytes + sent, '');
  return exchanges(seen)
    .flatMap(({ commands }) => commands)
    .filter((argv) => stream.includes(encodeRequest(argv)));
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'request',
      stage: LOOP,
      setup: [CONNECT],
      runs: {
        set: {
          script: [send('*3', '$3', 'SET', '$4', 'name', '$3', 'Ana')],
          shows: (seen) => last(seen).received === '+OK\r\n',
        },
        inline: { script: [send('GET name')], shows: (seen) => last(seen).received === '$3\r\nAna\r\n' },
      },
    },
    {
      id: 'replies',
      stage: LOOP,
      setup: [send('RPUSH queue a b'), CONNECT],
      prediction: {
        script: [send('LRANGE queue 0 -1')],
        outcome: (seen) => (last(seen).received.split('\r\n').length - 2 === 4 ? 'four' : 'two'),
        expected: 'four',
      },
      runs: {
        others: {
          script: [send('PING'), send('LLEN queue'), send('GET queue'), send('GET nobody')],
          shows: (seen) => /^\+PONG\r\n:2\r\n-WRONGTYPE .*\r\n\$-1\r\n$/.test(answers(seen, 4).join('')),
        },
      },
    },
    {
      id: 'stream',
      stage: LOOP,
      setup: [CONNECT],
      prediction: {
        script: [send('*2', '$4', 'INCR')],
        outcome: (seen) => (last(seen).isIncomplete && last(seen).received === '' ? 'waits' : 'error'),
        expected: 'waits',
      },
      runs: {
        rest: {
          script: [send('$1', 'n', '*2', '$4', 'INCR', '$1', 'n')],
          shows: (seen) => last(seen).received === ':1\r\n:2\r\n',
        },
      },
    },
    {
      id: 'lengths',
      stage: LOOP,
      setup: [CONNECT],
      prediction: {
        script: [send('*2', '$4', 'ECHO', '$7', 'a', 'QUIT')],
        outcome: (seen) => (last(seen).received === '$7\r\na\r\nQUIT\r\n' ? 'data' : 'quits'),
        expected: 'data',
      },
      runs: {
        short: {
          script: [send('*3', '$3', 'SET', '$2', 'name', '$3', 'Ana')],
          shows: (seen) => last(seen).isClosed && last(seen).received.startsWith('-ERR Protocol error'),
        },
      },
    },
    {
      id: 'resp3',
      stage: LOOP,
      setup: [send('HSET user name Ana', 'ZADD board 1.5 ana'), CONNECT],
      runs: {
        two: {
          script: [send('HGETALL user', 'ZSCORE board ana', 'GET nobody')],
          shows: (seen) => /^\*2\r\n.*\$3\r\n1\.5\r\n\$-1\r\n$/s.test(last(seen).received),
        },
        three: {
          script: [send('HELLO 3'), send('HGETALL user', 'ZSCORE board ana', 'GET nobody')],
          shows: (seen) => /^%1\r\n.*,1\.5\r\n_\r\n$/s.test(last(seen).received),
        },
      },
    },
    {
      id: 'by-hand',
      stage: LOOP,
      setup: [CONNECT],
      task: {
        goals: {
          accented: (seen) =>
            arrayCommands(seen).some(
              (argv) =>
                argv.length === 3 &&
                /^set$/i.test(argv[0]) &&
                /[\x80-\xff]/.test(argv[2]) &&
                textFromBytes(argv[2]) !== null,
            ),
          together: (seen) =>
            exchanges(seen).some(({ commands, isClosed }) => commands.length > 1 && !isClosed),
        },
        solution: [
          send('*3', '$3', 'SET', '$1', 'k', '$5', 'café'),
          send('*1', '$4', 'PING', '*1', '$4', 'PING'),
        ],
        mistakes: [[send('*3', '$3', 'SET', '$1', 'k', '$4', 'café')], [send('SET k café')]],
      },
    },
  ],
};
