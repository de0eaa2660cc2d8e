import { expect, test } from 'vitest';
import {
  commandCalledBy,
  commandNamed,
  COMMANDS,
  isSubcommand,
  KNOWN_COMMANDS,
  subcommandsOf,
} from './commands';
import { formatGrammar, type Grammar, grammarOf, isOptional, parseGrammar, type Part } from './grammar';
import { keysOf, routedPositionsOf } from './keys';
import { laterFeatureIn, moduleOf } from './other-versions';
import { SUMMARIES as ENGLISH } from './summaries/en';
import { SUMMARIES as CHINESE } from './summaries/zh';

test('there are 240 commands and 126 subcommands, each once', () => {
  expect(COMMANDS.filter((command) => !isSubcommand(command))).toHaveLength(240);
  expect(COMMANDS.flatMap(subcommandsOf)).toHaveLength(126);
  expect(new Set(COMMANDS.map((command) => command.name)).size).toBe(366);
});

test.each([ENGLISH, CHINESE])('a language has a summary for every command, and no others', (summaries) => {
  const names = KNOWN_COMMANDS.map((command) => command.name.replace(/.*\|help$/, 'help'));
  expect(new Set(Object.keys(summaries))).toEqual(new Set(names));
});

function fewestWords(grammar: Grammar): number {
  const inPart = (part: Part): number => {
    if (isOptional(part)) return 0;
    if (part.kind === 'repeat') return inPart(part.part);
    return part.kind === 'choice' ? Math.min(...part.branches.map(fewestWords)) : 1;
  };
  return grammar.reduce((sum, part) => sum + inPart(part), 0);
}

test('the shortest call that each grammar allows is as long as the arity says', () => {
  const mismatched = KNOWN_COMMANDS.filter((command) => subcommandsOf(command).length === 0).filter(
    (command) => command.name.split('|').length + fewestWords(grammarOf(command)) !== Math.abs(command.arity),
  );
  expect(mismatched.map((command) => command.name)).toEqual([]);
});

test.each([
  ['key (field value)...', 'key field value [field value ...]'],
  ['key [NX | XX] [EX seconds:int]', 'key [NX|XX] [EX seconds]'],
  ['(LEFT | RIGHT) [GET pattern]...', '<LEFT|RIGHT> [GET pattern ...]'],
  ['(key | "") [KEYS key...]', '<key|""> [KEYS key [key ...]]'],
])('the grammar %s reads %s', (notation, usage) => {
  expect(formatGrammar(parseGrammar(notation))).toBe(usage);
});

test.each(['[a', 'a]', '(a]', 'a | b', 'a:number'])('the grammar %s is refused', (notation) => {
  expect(() => parseGrammar(notation)).toThrow(/grammar/);
});

test('a call is looked up by its first one or two words', () => {
  const lookUp = (line: string) => commandCalledBy(line.split(' '))?.name;
  expect(['GeT a', 'config GET x', 'config'].map(lookUp)).toEqual(['get', 'config|get', 'config']);
  expect(['config nope', 'config|get', '__proto__', ''].map(lookUp)).toEqual(Array(4).fill(undefined));
  expect(commandNamed('CONFIG|get')?.arity).toBe(-3);
});

test.each([
  ['MSET a 1 b 2', 'a OW update, b OW update'],
  ['SET a 1', 'a OW update'],
  ['SET a 1 get', 'a RW access update'],
  ['BITFIELD a GET u8 0', 'a RO access'],
  ['BITFIELD a GET u8 0 SET u8 0 1', 'a RW access update'],
  ['SORT a BY store STORE b STORE c', 'a RO access, c OW update'],
  ['MIGRATE h 1  0 9 AUTH keys KEYS a b', 'a RW access delete, b RW access delete'],
  ['XREAD COUNT 2 STREAMS a b 0 0', 'a RO access, b RO access'],
  ['ZUNIONSTORE d 2 a b WEIGHTS 1 2', 'd OW update, a RO access, b RO access'],
  ['EVAL s 0', ''],
  ['EVAL s 99999999999 a', ''],
  ['SPUBLISH channel hi', ''],
])('the keys of %s', (line, expected) => {
  const argv = line.split(' ');
  const keys = keysOf(commandCalledBy(argv)!, argv);
  expect(keys.map(({ position, flags }) => [argv[position], ...flags].join(' ')).join(', ')).toBe(expected);
});

test.each([
  ['SPUBLISH channel hi', [1]],
  ['MSET a 1 b 2', [1, 3]],
  ['SET a 1', [1]],
  ['XREAD STREAMS a b 0 0', [2, 3]],
  ['PING', []],
])('%s is routed by the arguments at %j', (line, positions) => {
  const argv = line.split(' ');
  expect(routedPositionsOf(commandCalledBy(argv)!, argv)).toEqual(positions);
});

test('commands and options of later versions and of modules are recognised', () => {
  expect(laterFeatureIn(['client', 'no-touch', 'on'])).toEqual({ title: 'CLIENT NO-TOUCH', version: '7.2' });
  expect(laterFeatureIn(['hscan', 'h', '0', 'novalues'])).toEqual({
    title: 'HSCAN … NOVALUES',
    version: '7.4',
  });
  expect(laterFeatureIn(['set', 'ifeq', 'ifeq'])).toBeNull();
  expect(['BF.ADD', 'bf', 'my.thing'].map((name) => moduleOf(name)?.name)).toEqual([
    'RedisBloom',
    undefined,
    undefined,
  ]);
});
