import { expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../../tools/lua-wasm';
import { World } from '../../engine/world/world';
import { highlight } from '../console/language/highlight';
import { LUA_API, LUA_GLOBALS } from '../console/language/lua-api';
import { completionInCall, openCallAt } from '../console/language/lua-calls';
import { commandOfScript, scriptOfCommand } from './lua-command';
import { type Review, reviewCommands, reviewLua, tidyCommands, tidyLua } from './review';

const marked = (text: string, { problems }: Review) =>
  problems.map(({ start, end, message }) => `${text.slice(start, end)} | ${message}`);

test.each([
  ['PING\nredis-cli\nGTE a', 'GTE | Redis 7.0 has no command named GTE.'],
  ['config gte x', 'config gte | Redis 7.0 has no command named config gte.'],
  ['HEXPIRE h 1', 'HEXPIRE | HEXPIRE arrived in Redis 7.4'],
  ['redis> GET a b\n"x"', 'GET a b | Wrong number of arguments: GET key'],
  ['SET 名 1 EXX 5', 'EXX | This does not fit'],
  ['ZADD board ada 90', 'ada | This does not fit'],
  ['HSET h a 1 b', 'b | An argument is missing'],
  ['SET a "b', '"b | A quote is not closed'],
  ['\n  SET a “b c”', '“b c” | Curly quotes'],
])('in %j the marker is %j', (text, marker) => {
  expect(marked(text, reviewCommands(text, 'en'))).toEqual([expect.stringContaining(marker)]);
});

test.each([
  ['if x then return 1', 'Lua 5.1 cannot read this'],
  ['local a = 7 // 2', 'Lua 5.1 cannot read this'],
  ['count = 1', 'count | Redis lets a script neither'],
  ['return KEYS[0]', 'KEYS[0] | This is nil'],
  ['return ARGV[2]', 'ARGV[2] | This is nil: ARGV holds 1'],
  ["redis.call('gte', KEYS[1])", "'gte' | Redis 7.0 has no command"],
  ["redis.pcall('GET')", 'Wrong number of arguments'],
  ["redis.call('MULTI')", 'A script may not call MULTI'],
  ['return redis.call(‘ping’)', '‘ping’ | Lua cannot read curly'],
])('in the script %j the marker is %j', (text, marker) => {
  expect(marked(text, reviewLua(text, { KEYS: 1, ARGV: 1 }, 'en'))).toEqual([
    expect.stringContaining(marker),
  ]);
});

test.each([
  "local t = {size = 1} for i, v in ipairs(ARGV) do t.size = i end return redis.call('MSET', unpack(ARGV))",
  "local function f(name) return redis.call(name) end return redis.call('object', ARGV[1], KEYS[1])",
  "#!lua name=lib\nredis.register_function('f', function(keys) return '“引号”' end) -- ‘note’",
])('the script %j has no marker', (text) => {
  expect(reviewLua(text, { KEYS: 1, ARGV: 1 }, 'en').problems).toEqual([]);
});

test('the names that are offered are the ones that a script finds', async () => {
  await loadScriptingFromDisk();
  const world = new World({ seed: 1 });
  const run = (source: string) =>
    world.perform({ kind: 'command', argv: commandOfScript({ source, keys: [], args: [] }) }).deliveries[0]
      .reply;
  const globals = run('local t = {} for name in pairs(_G) do t[#t + 1] = name end return t') as string[];
  expect(globals.filter((name) => !name.startsWith('__')).sort()).toEqual(LUA_GLOBALS.toSorted());
  expect(LUA_API.map(({ name }) => name).filter((name) => run(`return type(${name})`) === 'nil')).toEqual([
    'redis.register_function',
  ]);
});

test.each([
  ["redis.call('zrevrangeby", { tokens: ['zrevrangebylex', 'zrevrangebyscore'], keyPrefix: null }],
  ['redis.pcall("GET", "us', { keyPrefix: 'us', quote: '"' }],
  ["redis.call('SET', f(a, b), t[1],\n  'KE", { tokens: ['KEEPTTL'] }],
  ["redis.call('SET', 'a,(', redis.call('GET', ", { keyPrefix: '', quote: '' }],
])('%j completes as %j', (before, expected) => {
  expect(completionInCall(openCallAt(before)!)).toMatchObject(expected);
});

test.each(["redis.call('PING') ", "-- redis.call('", "redis.call('GET', tostring("])(
  '%j is in no call',
  (before) => {
    expect(openCallAt(before)).toBeNull();
  },
);

test('tidying keeps replies as comments, and what is inside a Lua string', () => {
  expect(tidyCommands('Intro\nredis> SET a “b” // c\nOK\n\n# end')).toBe('# Intro\nSET a "b"\n# OK\n\n# end');
  expect(tidyLua('f(“a”,\u3000"“b”")')).toBe('f("a", "“b”")');
});

test('a script survives the way into EVAL and back', () => {
  const script = { source: 'return "名"', keys: ['a'], args: ['1', '2'] };
  expect(scriptOfCommand(commandOfScript(script))).toEqual(script);
});

test('each word of a line has its role', () => {
  const roles = highlight('redis> set ex "v" ex 5').map(({ role }) => role);
  expect(roles).toEqual(['comment', 'keyword', 'key', 'string', 'option', 'number']);
});
