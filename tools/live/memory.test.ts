import { afterAll, beforeAll, expect, test } from 'vitest';
import { Client } from '../oracle/client';
import { EngineServer } from '../oracle/engine-server';
import { startRealRedis } from '../oracle/real-redis';
import { textOf } from '../oracle/wire-reply';

/** The encoding, how many commands build the value, and the nth of them. */
const VALUES = [
  ['int', 1, () => 'SET k 123456'],
  ['embstr', 1, () => 'SET k hello'],
  ['raw', 1, () => `SET k ${'x'.repeat(5000)}`],
  ['raw', 700, (n) => `APPEND k part${n}`],
  ['raw', 100, (n) => `PFADD k v${n}`],
  ['raw', 3000, (n) => `PFADD k v${n}`],
  ['quicklist', 3, (n) => `RPUSH k item${n}`],
  ['quicklist', 5000, (n) => `RPUSH k item${n}`],
  ['listpack', 100, (n) => `HSET k field${n} ${n}`],
  ['hashtable', 3000, (n) => `HSET k field${n} value${n}`],
  ['intset', 400, (n) => `SADD k ${n * 1000}`],
  ['hashtable', 3000, (n) => `SADD k member${n}`],
  ['listpack', 100, (n) => `ZADD k ${n / 3} member${n}`],
  ['skiplist', 3000, (n) => `ZADD k ${n} member${n}`],
  ['stream', 3, (n) => `XADD k ${n + 1} field value`],
  ['stream', 3000, (n) => `XADD k ${n + 1} field value${n}`],
];

let real;
let clients;
beforeAll(async () => {
  real = await startRealRedis();
  clients = [await Client.connect(real), await Client.connect(new EngineServer())];
});
afterAll(() => real.stop());

test.each(VALUES)(
  'MEMORY USAGE of %s, built by %i commands, is within 5%% of real Redis',
  async (encoding, count, command) => {
    const usages = [];
    for (const client of clients) {
      await client.call('FLUSHALL');
      for (let n = 0; n < count; n++) await client.call(...command(n).split(' '));
      expect(textOf(await client.call('OBJECT', 'ENCODING', 'k'))).toBe(encoding);
      usages.push(Number(textOf(await client.call('MEMORY', 'USAGE', 'k', 'SAMPLES', '0'))));
    }
    const [expected, actual] = usages;
    // Only a skiplist's size is left to chance.
    expect(Math.abs(actual / expected - 1)).toBeLessThanOrEqual(encoding === 'skiplist' ? 0.05 : 0);
  },
);
