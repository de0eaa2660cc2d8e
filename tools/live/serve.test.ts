import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { REFERENCE_ARGUMENTS, startRealRedis } from '../oracle/real-redis';
import type { ServerProcess } from '../oracle/server-process';
import { startServeScript } from '../serve/serve-script';

let real: ServerProcess | undefined;
let ours: ServerProcess | undefined;

beforeAll(async () => {
  real = await startRealRedis();
  ours = await startServeScript(REFERENCE_ARGUMENTS);
});
afterAll(() => Promise.all([real?.stop(), ours?.stop()]));

/** What redis-cli prints for Rehash, which must be what it prints for Redis. */
function printedForBoth(args: string[], lines: string[] = []) {
  const [expected, actual] = [real!, ours!].map(({ port }) =>
    execFileSync('redis-cli', ['-h', '127.0.0.1', '-p', String(port), ...args], {
      input: lines.map((line) => `${line}\n`).join(''),
      encoding: 'utf8',
    }),
  );
  expect(actual).toBe(expected);
  return actual;
}

test.each(['-2', '-3'])('a session of redis-cli %s reads the same', (protocol) => {
  const session = [
    'FLUSHALL',
    'SET greeting "你好\\x00\\xff"',
    'GET greeting',
    'GET missing',
    'INCR greeting',
    'HSET user name Ada born 1815',
    'HGETALL user',
    'ZADD board 0.1 a 2 b',
    'ZRANGE board 0 -1 WITHSCORES',
    'OBJECT ENCODING board',
    'NOSUCH thing',
  ];
  expect(printedForBoth(['--no-raw', protocol], session)).toContain('"listpack"');
});

test('redis-cli --pipe loads keys, and --scan lists them in the same order', () => {
  const keys = Array.from({ length: 20_000 }, (_, index) => `key:${index}`);
  const lines = ['FLUSHALL', 'DEBUG PAUSE-CRON 1', ...keys.map((key) => `SET ${key} value`)];
  expect(printedForBoth(['--pipe'], lines)).toContain('errors: 0, replies: 20002');
  expect(printedForBoth(['--scan']).trimEnd().split('\n').sort()).toEqual(keys.sort());
});
