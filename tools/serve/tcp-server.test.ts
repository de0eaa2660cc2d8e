import { once } from 'node:events';
import { type AddressInfo, connect, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRedis } from '../../src/engine/redis';
import { Client } from '../oracle/client';
import { connectOverLoopback } from '../oracle/server-process';
import { UNREAD_BYTES_TO_PAUSE } from './client-socket';
import { createNodeHost } from './node-host';
import { acceptClients, bind } from './tcp-server';

async function start() {
  const redis = createRedis(createNodeHost());
  const bugs: unknown[] = [];
  const listener = await bind(0);
  acceptClients(listener, redis, (error) => bugs.push(error));
  const accepted: Socket[] = [];
  listener.on('connection', (socket) => accepted.push(socket));
  onTestFinished(() => {
    accepted.forEach((socket) => socket.destroy());
    listener.close();
  });
  const { address, port } = listener.address() as AddressInfo;
  const newClient = () =>
    Client.connect({ connect: (wireListener) => connectOverLoopback(port, wireListener) });
  return { redis, bugs, accepted, address, port, newClient };
}

const eventually = (check: () => void) => vi.waitFor(check, { timeout: 20_000 });
const PONG = { type: '+', text: 'PONG' };

test('it listens on loopback and carries every byte unchanged', async () => {
  const { address, newClient } = await start();
  const client = await newClient();
  const value = String.fromCharCode(...Array(256).keys()).repeat(1000);
  await client.call('SET', 'k', value);
  expect(await client.call('GET', 'k')).toEqual({ type: '$', text: value });
  expect(address).toBe('127.0.0.1');
});

test('a client that has finished sending still gets its replies', async () => {
  const { port } = await start();
  expect(await text(connect(port, '127.0.0.1').end('PING\r\nECHO a\r\n'))).toBe('+PONG\r\n$1\r\na\r\n');
});

test('a malformed request or a reset ends only that connection', async () => {
  const { redis, bugs, port, newClient } = await start();
  const [careless, other] = [await newClient(), await newClient()];
  careless.write('*1\r\n$x\r\n');
  expect(await careless.receive()).toEqual({ type: '-', text: 'ERR Protocol error: invalid bulk length' });
  expect(await careless.receive()).toBeNull();

  const abrupt = connect(port, '127.0.0.1');
  abrupt.write('PING\r\n*2\r\n$3\r\nGET');
  await once(abrupt, 'data');
  abrupt.resetAndDestroy();
  await eventually(() => expect(redis.clients.size).toBe(1));
  expect(await other.call('PING')).toEqual(PONG);
  expect(bugs).toEqual([]);
});

test('an exception in a command is reported, and ends only that connection', async () => {
  const { redis, bugs, newClient } = await start();
  const bug = new Error('planted');
  redis.hooks.keyModified.push(() => {
    throw bug;
  });
  const [unlucky, other] = [await newClient(), await newClient()];
  unlucky.write('PING\r\nSET k v\r\nPING\r\n');
  expect(await unlucky.receive()).toEqual(PONG);
  expect(await unlucky.receive()).toEqual({ type: '-', text: expect.stringContaining('a bug of its own') });
  expect(await unlucky.receive()).toBeNull();
  expect(await other.call('PING')).toEqual(PONG);
  expect(bugs).toEqual([bug]);
});

test('cron expires keys with no client asking, even after a timer has thrown', async () => {
  const { redis, bugs, newClient } = await start();
  redis.timers.after(0, () => {
    throw new Error('planted');
  });
  const expired: string[] = [];
  redis.hooks.keyEvent.push((_db, key, eventClass) => eventClass === 'expired' && expired.push(key));
  await (await newClient()).call('SET', 'k', 'v', 'PX', '150');
  await eventually(() => expect(expired).toEqual(['k']));
  expect(bugs).toHaveLength(1);
});

test('a subscriber that reads nothing is dropped, and its output freed', async () => {
  const { redis, accepted, port, newClient } = await start();
  const publisher = await newClient();
  await publisher.call('CONFIG', 'SET', 'client-output-buffer-limit', 'pubsub 1mb 0 0');
  const deaf = connect(port, '127.0.0.1');
  onTestFinished(() => void deaf.destroy());
  deaf.write('SUBSCRIBE c\r\n');
  await eventually(() => expect(redis.pubsub.channels.names).toEqual(['c']));

  // The kernel's buffers take some megabytes first.
  for (let sent = 0; sent < 200 && redis.clients.size > 1; sent++) {
    await publisher.call('PUBLISH', 'c', 'x'.repeat(2 ** 18));
  }
  expect([redis.clients.size, accepted[1].destroyed]).toEqual([1, true]);
});

test('a client that reads nothing is paused, and loses nothing', async () => {
  const { accepted, port, newClient } = await start();
  const other = await newClient();
  const value = 'x'.repeat(2 ** 20);
  await other.call('SET', 'k', value);

  const gets = UNREAD_BYTES_TO_PAUSE / value.length + 16;
  const slow = connect(port, '127.0.0.1');
  slow.write('GET k\r\n'.repeat(gets));
  await eventually(() => expect(accepted[1].isPaused()).toBe(true));
  slow.write('QUIT\r\n');
  expect(await other.call('PING')).toEqual(PONG);

  await once(slow.resume(), 'close');
  expect(slow.bytesRead).toBe(gets * `$${value.length}\r\n${value}\r\n`.length + '+OK\r\n'.length);
});
