import { expect, test } from 'vitest';
import { bytesFromText } from '../../../engine/base/bytes';
import { COMMANDS, titleOf } from '../../../engine/catalog/commands';
import { candidatesFor, completionAt } from './complete';
import { commandsOfTopic } from './help-topics';
import { hintFor } from './hint';

test.each([
  ['', ''],
  ['get', ' key'],
  ['GET ', 'key'],
  ['GET a', ''],
  ['GET a b ', ''],
  ['SCAN 0 ', '[MATCH pattern] [COUNT count] [TYPE type]'],
  ['SCAN 0 COUNT ', 'count [MATCH pattern] [TYPE type]'],
  ['scan 0 count 5 match * ', '[TYPE type]'],
  ['SCAN 0 CO', 'UNT'],
  ['SET a 1 EX 10 ', '[NX|XX] [GET]'],
  ['SET "a b', ''],
  ['HSET h f 1 ', '[field value ...]'],
  ['HSET h f 1 g ', 'value [field value ...]'],
  ['ZADD z 1 ', 'member [score member ...]'],
  ['ZADD z GT CH ', '[NX|XX] [INCR] score member [score member ...]'],
  ['BLPOP a ', '[key ...] timeout'],
  ['BLPOP a 0 ', ''],
  ['EVAL "return 1" 2 a ', 'key [arg ...]'],
  ['config ', '<GET|HELP|RESETSTAT|REWRITE|SET>'],
  ['object enc', 'oding'],
  ['object encoding ', 'key'],
  ['help ', '[command|@group]'],
  ['nonsense ', ''],
])('after %j the hint is %j', (line, text) => {
  expect(hintFor(line).text).toBe(text);
});

test('the hint knows the command as soon as it is spelled', () => {
  const lines = ['ge', 'get', 'config g', 'config get', 'set "a'];
  expect(lines.map((line) => hintFor(line).command?.name)).toEqual([
    undefined,
    'get',
    'config',
    'config|get',
    'set',
  ]);
});

test('every command can be followed through a long line of any words', () => {
  for (const command of COMMANDS) {
    expect(hintFor(`${titleOf(command)} ${'2 a '.repeat(10)}`).command).toBeDefined();
  }
});

const KEYS = ['user:2', 'user:1', 'a b', bytesFromText('名字')];
const completeKey = async (prefix: string) => KEYS.filter((key) => key.startsWith(prefix));

test.each([
  ['hg', ['hget', 'hgetall']],
  ['HGETA', ['HGETALL']],
  ['cle', ['clear']],
  ['CONFIG RE', ['RESETSTAT', 'REWRITE']],
  ['SET a 1 e', ['ex', 'exat']],
  ['SET a 1 NX PX 5 ', ['GET']],
  ['SET a ', []],
  ['GET us', ['user:1', 'user:2']],
  ['GET "a ', ['"a b"']],
  ['GET 名', ['名字']],
  ['MSET a us', []],
  ['MSET 名字 1 us', ['user:1', 'user:2']],
  ['help @h', ['@hash', '@hyperloglog']],
  ['help object f', ['freq']],
])('%j completes to %j', async (line, candidates) => {
  expect(await candidatesFor(completionAt(line), completeKey)).toEqual(candidates);
});

test('a completion starts at a character of the line, not at a byte', () => {
  expect(completionAt('MGET 名字 us').start).toBe(8);
});

test('help topics are commands, containers and groups', () => {
  const names = (topic: string) => commandsOfTopic(topic).map((command) => command.name);
  expect(['SET', 'config get', 'se', '@nope'].map(names)).toEqual([['set'], ['config|get'], [], []]);
  expect(names('slowlog')).toHaveLength(5);
  expect(names('@ZSET')).toContain('zadd');
});
