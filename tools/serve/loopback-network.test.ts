import { EventEmitter } from 'node:events';
import { beforeEach, expect, test, vi } from 'vitest';
import type { EventLoop } from './event-loop';
import { loopbackAddress, LoopbackNetwork } from './loopback-network';

// No test here makes a socket.
const net = vi.hoisted(() => ({ connect: vi.fn(), createServer: vi.fn() }));
vi.mock('node:net', async (original) => ({ ...(await original<typeof import('node:net')>()), ...net }));

const ELSEWHERE = [
  '192.0.2.1',
  'redis.invalid',
  '127.0.0.1.invalid',
  '127.1',
  '0.0.0.0',
  '::',
  '1127.0.0.1',
  '',
];
const listener = { opened: vi.fn(), received: vi.fn(), closed: vi.fn() };

function startedNetwork(): LoopbackNetwork {
  const network = new LoopbackNetwork(vi.fn());
  network.start({} as EventLoop);
  return network;
}

beforeEach(() => {
  vi.resetAllMocks();
  net.connect.mockImplementation(() => Object.assign(new EventEmitter(), { connecting: true }));
});

test('only loopback addresses can be dialled, and localhost needs no lookup', () => {
  expect(['127.0.0.1', '127.8.9.10', '::1', 'LocalHost'].map(loopbackAddress)).toEqual([
    '127.0.0.1',
    '127.8.9.10',
    '::1',
    '127.0.0.1',
  ]);
  expect(ELSEWHERE.map(loopbackAddress)).toEqual(ELSEWHERE.map(() => null));
});

test('any other address gets no socket, and says nothing', () => {
  const network = startedNetwork();
  for (const host of ELSEWHERE) network.dial(host, 6379, listener).write('PING\r\n');
  network.dial('127.0.0.1', 70_000, listener);
  expect(net.connect).not.toHaveBeenCalled();
  expect(listener.closed).not.toHaveBeenCalled();

  network.dial('localhost', 6379, listener);
  expect(net.connect).toHaveBeenCalledExactlyOnceWith({ host: '127.0.0.1', port: 6379, noDelay: true });
});

test('a second port is opened on loopback only', () => {
  const listen = vi.fn();
  net.createServer.mockReturnValue({ on: () => ({ listen }) });
  startedNetwork().listen(16379, () => listener);
  expect(listen).toHaveBeenCalledExactlyOnceWith(16379, '127.0.0.1');
});

test('nothing is dialled before the server has its own port', () => {
  const network = new LoopbackNetwork(vi.fn());
  network.dial('127.0.0.1', 6379, listener);
  network.dial('127.0.0.1', 6380, listener).abort();
  expect(net.connect).not.toHaveBeenCalled();
  network.start({} as EventLoop);
  expect(net.connect).toHaveBeenCalledOnce();
});
