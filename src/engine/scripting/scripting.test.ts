import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../../tools/lua-wasm';
import { World } from '../world/world';
import { loadScripting, ScriptingNotLoaded } from './loader';

// What recorded cases cannot hold: loading, budgets, replay and propagation.

function start() {
  const world = new World({ seed: 1 });
  const sendAs = (client, ...argv) => world.perform({ kind: 'command', argv, client }).deliveries;
  const send = (...argv) => sendAs(1, ...argv).find(({ client }) => client === 1).reply;
  return { world, sendAs, send, evaluate: (script, ...args) => send('EVAL', script, '0', ...args) };
}

const stoppedFor = (reason) => ({
  type: 'error',
  text: expect.stringMatching(`^ERR Script stopped by Rehash: .*${reason}`),
});

test('a world turns a script away unchanged until scripting is loaded, which may be tried again', async () => {
  const { world, send, evaluate } = start();
  send('DEBUG', 'RELOAD');
  send('MULTI');
  expect(() => evaluate('return 7')).toThrow(ScriptingNotLoaded);
  expect(world.log).toHaveLength(2);
  await expect(loadScripting(() => Promise.reject(new Error('offline')))).rejects.toThrow('offline');
  await loadScriptingFromDisk();
  evaluate('return 7');
  expect(send('EXEC')).toEqual([7]);
});

describe('once loaded', () => {
  beforeAll(loadScriptingFromDisk);

  test.each([
    ['steps', 'while true do pcall(function() while true do end end) end'],
    ['steps', 'return ("a"):rep(300):find(".-.-.-.-.-b")'],
    ['memory', 'local s = "x" while true do pcall(function() s = s .. s end) end'],
    ['memory', 'local t = {("x"):rep(1e6)} for i = 1, 12 do t = {t, t} end return cmsgpack.pack(t)'],
    ['deeply', 'return ("a"):rep(3e5):find(("a?"):rep(3e5))'],
  ])('a runaway script is stopped for %s: %s', (reason, script) => {
    const { send, evaluate } = start();
    const digest = send('SCRIPT', 'LOAD', 'return redis.call("get", "k")');
    expect(evaluate(`redis.call("set", "k", "kept") ${script}`)).toEqual(stoppedFor(reason));
    expect(send('EVALSHA', digest, '0')).toBe('kept');
  });

  test('commands count towards the budget, and a replay stops at the same place', () => {
    const { world, send, evaluate } = start();
    send('DEBUG', 'POPULATE', '100000');
    expect(evaluate('while true do redis.call("keys", "none*") redis.call("incr", "n") end')).toEqual(
      stoppedFor('steps'),
    );
    const rounds = send('GET', 'n');
    expect(Number(rounds)).toBeLessThan(2000);
    const replayed = new World(world.options, world.log);
    expect(replayed.status()).toEqual(world.status());
    expect(replayed.perform({ kind: 'command', argv: ['GET', 'n'] }).deliveries[0].reply).toBe(rounds);
  });

  test('libraries outlive a stop, with their local variables set afresh', () => {
    const { send } = start();
    const library = `#!lua name=lib
      local n = 0
      redis.register_function('count', function() n = n + 1 return n end)
      redis.register_function('hog', function() return ('x'):rep(2^30) end)`;
    send('FUNCTION', 'LOAD', library);
    expect([send('FCALL', 'count', '0'), send('FCALL', 'count', '0')]).toEqual([1, 2]);
    expect(send('FCALL', 'hog', '0')).toEqual(stoppedFor('memory'));
    expect(send('FCALL', 'count', '0')).toBe(1);
  });

  test('a table that contains itself, or an error without a text, gets an error', () => {
    const { evaluate } = start();
    expect(evaluate('local t = {} t[1] = t return t').flat(Infinity)).toEqual([
      { type: 'error', text: 'ERR reached lua stack limit' },
    ]);
    expect(evaluate('error({})').text).toMatch(/^ERR unknown error script: /);
  });

  test('each node has its own Lua state', () => {
    const [first, second] = [start(), start()];
    const script = 'return {math.random(1e9), cjson.encode(1/3)}';
    const fresh = first.evaluate(script);
    first.evaluate('cjson.encode_number_precision(2)');
    expect(first.evaluate(script)).not.toEqual(fresh);
    expect(second.evaluate(script)).toEqual(fresh);
  });

  test('effects are propagated in a transaction, to the targets that the script chose', () => {
    const { world, send, evaluate } = start();
    const writes = [];
    world.server.hooks.propagate.push((db, argv, targets) =>
      writes.push(`${db} ${argv.join(' ')} ${targets}`),
    );
    evaluate(`
      redis.call('set', 'a', 1) redis.call('get', 'a') redis.call('select', 2)
      redis.set_repl(redis.REPL_AOF) redis.call('incr', 'b')
      redis.set_repl(redis.REPL_NONE) redis.call('incr', 'c')
      error('too late')`);
    send('SET', 'd', '1');
    expect(writes).toEqual(['0 MULTI 3', '0 set a 1 3', '2 incr b 1', '2 EXEC 3', '0 SET d 1 3']);
  });

  test('MONITOR shows the script and then its commands', () => {
    const { sendAs } = start();
    sendAs(2, 'MONITOR');
    const lines = sendAs(1, 'EVAL', 'redis.call("ping")', '0').filter(({ client }) => client === 2);
    expect(lines.map(({ reply }) => reply.text)).toEqual([
      expect.stringMatching(/\[0 127\.0\.0\.1:\d+\] "EVAL"/),
      expect.stringMatching(/\[0 lua\] "ping"$/),
    ]);
  });

  test('cached scripts and libraries count as used memory until they are flushed', () => {
    const { world, send } = start();
    const { memory } = world.server.keyspace;
    const before = memory.bytes;
    send('SCRIPT', 'LOAD', `return 1 -- ${'x'.repeat(5000)}`);
    send(
      'FUNCTION',
      'LOAD',
      `#!lua name=a\nredis.register_function('f', function() end) -- ${'x'.repeat(5000)}`,
    );
    expect(memory.bytes - before).toBeGreaterThan(10_000);
    send('SCRIPT', 'FLUSH');
    send('FUNCTION', 'FLUSH');
    expect(memory.bytes).toBe(before);
  });

  test('any bytes survive the libraries, and none upsets a decoder', () => {
    const { evaluate } = start();
    const script = `
      local s = ARGV[1]
      pcall(cjson.decode, s) pcall(cmsgpack.unpack, s) pcall(struct.unpack, s, s) loadstring(s)
      return {cjson.decode(cjson.encode(s)), cmsgpack.unpack(cmsgpack.pack(s)),
        (struct.unpack('Ic0', struct.pack('Ic0', #s, s)))}`;
    const bytes = fc.uint8Array({ maxLength: 60 }).map((array) => String.fromCharCode(...array));
    fc.assert(
      fc.property(bytes, (text) => void expect(evaluate(script, text)).toEqual([text, text, text])),
      { seed: 1, numRuns: 300 },
    );
  });

  test('JSON that JavaScript writes comes back the same', () => {
    const { evaluate } = start();
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.integer(), fc.string(), fc.boolean(), fc.constant(null)),
        fc.array(tie('value'), { minLength: 1 }),
        fc.dictionary(fc.string(), tie('value')),
      ),
    }));
    fc.assert(
      fc.property(value, (data) => {
        const json = JSON.stringify(data);
        expect(JSON.parse(evaluate('return cjson.encode(cjson.decode(ARGV[1]))', json))).toEqual(
          JSON.parse(json),
        );
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
