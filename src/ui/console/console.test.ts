import { expect, test } from 'vitest';
import { bytesFromText } from '../../engine/base/bytes';
import { double, errorReply, OK, pairsReply, type Reply } from '../../engine/protocol/reply';
import { OUT_OF_MEMORY, OUT_OF_STEPS } from '../../engine/scripting/budget';
import { commandNote } from './command-note';
import { History } from './history';
import { interpretLine } from './interpret-line';

test.each([
  ['  ', { kind: 'empty' }],
  ['CLEAR', { kind: 'clear' }],
  ['clear x', { kind: 'command', argv: ['clear', 'x'] }],
  ['help  config  get', { kind: 'help', topic: 'config get' }],
  ['? 你', { kind: 'help', topic: '你' }],
  ['SET a "b', { kind: 'invalid-line' }],
  ['SET 你 "\\xff"', { kind: 'command', argv: ['SET', '\xe4\xbd\xa0', '\xff'] }],
])('the line %j is %j', (line, meaning) => {
  expect(interpretLine(line)).toEqual(meaning);
});

test('history steps back to the oldest line and forward to the draft', () => {
  const history = new History();
  for (const line of ['b', 'a', ' ', 'b']) history.add(line);
  expect([history.earlier('draft'), history.earlier('b'), history.earlier('a')]).toEqual(['b', 'a', 'a']);
  history.addIfNew('a');
  expect([history.later('a'), history.later('b'), history.later('draft')]).toEqual(['b', 'draft', 'draft']);
});

const UNKNOWN = errorReply('ERR unknown command');

const NOTED: [string, Reply, string][] = [
  ['hexpire h 1 FIELDS 1 f', UNKNOWN, 'HEXPIRE arrived in Redis 7.4'],
  ['ZRANK z m WITHSCORE', errorReply('ERR wrong number of arguments'), 'Redis 7.2'],
  ['JSON.SET j $ 1', UNKNOWN, 'RedisJSON module, not to Redis 7.0 itself. Redis 8 ships'],
  ['SYNC', errorReply('ERR Rehash cannot replicate'), 'Real Redis 7.0 runs this'],
  ['GET\u3000a', UNKNOWN, 'full-width'],
  ['SET a “b c”', errorReply('ERR syntax error'), 'Curly quotes'],
  ['EVAL s 0', errorReply(`ERR ${OUT_OF_STEPS.message}`), 'BUSY until SCRIPT KILL'],
  ['FCALL f 0', errorReply(`ERR ${OUT_OF_STEPS.message}`), 'BUSY until FUNCTION KILL'],
  ['EVAL s 0', errorReply(`ERR ${OUT_OF_MEMORY.message}`), 'maxmemory does not count'],
  ['SCRIPT KILL', errorReply('NOTBUSY No scripts in execution right now.'), 'never one to kill'],
  ['OBJECT ENCODING h', 'listpack', '"ziplist"'],
  ['OBJECT ENCODING l', 'quicklist', '7.2'],
  ['EXPIRE a 5 nx', 1, 'EXPIRE … NX is new in Redis 7.0'],
  ['EXPIRETIME a', -1, 'EXPIRETIME is new in Redis 7.0'],
  ['CONFIG SET zset-max-listpack-entries 0', OK, 'zset-max-ziplist-entries'],
  ['redis-cli ping', UNKNOWN, 'Type the command alone'],
  ['CONFIG GET set-max-listpack-entries', [], 'only from Redis 7.2'],
  ['ZPOPMIN z 1', pairsReply(['m', double(0.1)]), '0.10000000000000001 prints as 0.1.'],
];

const argvOf = (line: string) => bytesFromText(line).split(' ');

test.each(NOTED)('%s gets a note in both languages', (line, reply, words) => {
  expect(commandNote(argvOf(line), reply, 'en')).toContain(words);
  expect(commandNote(argvOf(line), reply, 'zh')).toMatch(/\p{Script=Han}/u);
});

test.each([
  ['set', 128, true],
  ['set', 129, false],
  ['hash', 3, false],
])('a hashtable that is a %s of %i is said to be a listpack in 7.2: %s', (type, length, isNoted) => {
  const value = { type, length, encoding: 'hashtable', bytes: 0 };
  expect(commandNote(argvOf('OBJECT ENCODING k'), 'hashtable', 'en', value) !== null).toBe(isNoted);
});

test.each<[string, Reply]>([
  ['GET a', 'listpack'],
  ['SET a “b”', OK],
  ['EXPIRE a 5', 1],
  ['ZSCORE z m', double(1.5)],
  ['OBJECT ENCODING a', 'embstr'],
  ['nonsense', UNKNOWN],
])('%s gets no note', (line, reply) => {
  expect(commandNote(argvOf(line), reply, 'en')).toBeNull();
});
