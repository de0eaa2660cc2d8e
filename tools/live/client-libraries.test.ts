import { Redis } from 'ioredis';
import { once } from 'node:events';
import { createClient, WatchError } from 'redis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { ServerProcess } from '../oracle/server-process';
import { startServeScript } from '../serve/serve-script';

const HOST = '127.0.0.1';
const PASSWORD = 'for-this-test';
const eventually = (check: () => void) => vi.waitFor(check, { timeout: 20_000 });

let server: ServerProcess;
beforeAll(async () => {
  server = await startServeScript(['--save', '', '--requirepass', PASSWORD]);
});
afterAll(() => server.stop());

describe('ioredis', () => {
  async function connect() {
    const client = new Redis({
      host: HOST,
      port: server.port,
      password: PASSWORD,
      db: 1,
      connectionName: 'io',
    });
    onTestFinished(() => client.disconnect());
    await once(client, 'ready');
    await client.flushdb();
    return client;
  }

  test('commands', async () => {
    const client = await connect();
    const binary = Buffer.from([0, 13, 10, 128, 255]);
    await client.set('binary', binary, 'EX', 100);
    expect(await client.getBuffer('binary')).toEqual(binary);
    await client.hset('user', { name: '小明', age: 30 });
    expect(await client.hgetall('user')).toEqual({ name: '小明', age: '30' });
    expect((await client.scanStream().toArray()).flat().sort()).toEqual(['binary', 'user']);
    expect(await client.client('GETNAME')).toBe('io');
    await expect(client.incr('user')).rejects.toThrow('WRONGTYPE');
  });

  test('a pipeline', async () => {
    const pipeline = (await connect()).pipeline();
    const counts = Array.from({ length: 10_000 }, (_, index) => index + 1);
    counts.forEach(() => pipeline.incr('count'));
    expect(await pipeline.exec()).toEqual(counts.map((count) => [null, count]));
  });

  test('transactions', async () => {
    const [client, rival] = [await connect(), await connect()];
    expect(await client.multi().set('a', 1).incr('a').exec()).toEqual([
      [null, 'OK'],
      [null, 2],
    ]);
    await client.watch('a');
    await rival.set('a', 10);
    expect(await client.multi().incr('a').exec()).toBeNull();
  });

  test('Pub/Sub', async () => {
    const [publisher, subscriber] = [await connect(), await connect()];
    const heard: string[][] = [];
    subscriber.on('message', (...message) => heard.push(message));
    subscriber.on('pmessage', (...message) => heard.push(message));
    await subscriber.subscribe('news');
    await subscriber.psubscribe('n*');
    expect(await publisher.publish('news', 'hello')).toBe(2);
    await eventually(() =>
      expect(heard).toEqual([
        ['news', 'hello'],
        ['n*', 'news', 'hello'],
      ]),
    );
  });

  test('MONITOR', async () => {
    const client = await connect();
    const monitor = await client.monitor();
    onTestFinished(() => monitor.disconnect());
    const [[, argv, , db]] = await Promise.all([once(monitor, 'monitor'), client.get('seen')]);
    expect([argv, db]).toEqual([['get', 'seen'], '1']);
  });
});

describe.each([2, 3] as const)('node-redis in RESP%i', (RESP) => {
  async function connect(options: { clientSideCache?: object } = {}) {
    const client = createClient({
      socket: { host: HOST, port: server.port },
      password: PASSWORD,
      RESP,
      ...options,
    });
    await client.connect();
    onTestFinished(() => client.destroy());
    await client.flushDb();
    return client;
  }

  test('commands', async () => {
    const client = await connect();
    await client.hSet('user', { name: '小明' });
    expect({ ...(await client.hGetAll('user')) }).toEqual({ name: '小明' });
    await client.zAdd('board', { value: 'ann', score: 1.5 });
    expect(await client.zRangeWithScores('board', 0, -1)).toEqual([{ value: 'ann', score: 1.5 }]);
    expect(await client.get('missing')).toBeNull();
    expect(await client.clientInfo()).toMatchObject({ user: 'default', cmd: 'client|info', resp: RESP });
    await expect(client.incr('user')).rejects.toThrow('WRONGTYPE');
  });

  test('a pipeline', async () => {
    const client = await connect();
    const counts = Array.from({ length: 10_000 }, (_, index) => index + 1);
    expect(await Promise.all(counts.map(() => client.incr('count')))).toEqual(counts);
  });

  test('transactions', async () => {
    const [client, rival] = [await connect(), await connect()];
    expect(await client.multi().set('a', 1).incr('a').exec()).toEqual(['OK', 2]);
    await client.watch('a');
    await rival.set('a', 10);
    await expect(client.multi().incr('a').exec()).rejects.toThrow(WatchError);
  });

  test('Pub/Sub', async () => {
    const [publisher, subscriber] = [await connect(), await connect()];
    const heard: string[] = [];
    await subscriber.subscribe('news', (message) => heard.push(`channel ${message}`));
    await subscriber.pSubscribe('n*', (message) => heard.push(`pattern ${message}`));
    await subscriber.sSubscribe('news', (message) => heard.push(`shard ${message}`));
    await publisher.publish('news', 'one');
    await publisher.sPublish('news', 'two');
    await eventually(() => expect(heard).toEqual(['channel one', 'pattern one', 'shard two']));
  });

  if (RESP === 3) {
    test('its client-side cache', async () => {
      const [writer, reader] = [await connect(), await connect({ clientSideCache: {} })];
      await writer.set('price', 'old');
      expect([await reader.get('price'), await reader.get('price')]).toEqual(['old', 'old']);
      expect(reader.clientSideCache?.stats().hitCount).toBe(1);
      await writer.set('price', 'new');
      await reader.ping();
      expect(await reader.get('price')).toBe('new');
    });
  }
});
