import { expect, test } from 'vitest';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { RequestParser } from '../protocol/request-parser';
import { createRedis } from '../redis';

test('a transaction that outgrows the host is refused, and leaves the server usable', () => {
  const host = { nowMicros: () => 0, random: new Random(1), work: new WorkCounter(), capacityBytes: 2 ** 20 };
  const server = createRedis(host);
  const replies = [];
  const client = server.connect({ address: 'test:1', send: (reply) => replies.push(reply.text), close() {} });
  server.execute(client, ['MULTI']);
  for (let count = 0; count < 20; count++) server.execute(client, ['ECHO', 'x'.repeat(100_000)]);
  for (const name of ['EXEC', 'PING']) server.execute(client, [name]);
  expect(replies.filter((text) => text === 'QUEUED')).toHaveLength(11);
  expect(replies.slice(-3).map((text) => text.split(' ')[0])).toEqual(['OOM', 'EXECABORT', 'PONG']);
});

test('the arguments of an unfinished request count as held, until it is whole', () => {
  const parser = new RequestParser({ maxBulkBytes: () => 2 ** 20, authenticated: () => true });
  parser.feed(`*1001\r\n${'$1\r\nx\r\n'.repeat(1000)}`);
  expect(parser.next()).toBeNull();
  expect(parser.heldBytes).toBeGreaterThan(10_000);
  parser.feed('$1\r\nx\r\n');
  expect(parser.next()).toHaveLength(1001);
  expect(parser.heldBytes).toBe(0);
});
