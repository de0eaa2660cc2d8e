import { expect, test } from 'vitest';
import { encodeReply } from '../protocol/encode-reply';
import { World } from '../world/world';
import { Connection } from './connection';

/** A connection to a node with enough keys for its pipelines to be read ahead. */
function connect() {
  const world = new World({ seed: 1, probed: false });
  const run = (line) => world.perform({ kind: 'command', argv: line.split(' ') });
  run('DEBUG POPULATE 5000');
  const seen = { output: '', isClosed: false };
  const connection = new Connection(world.server, {
    address: 'test:1',
    write: (bytes) => (seen.output += bytes),
    end: () => (seen.isClosed = true),
  });
  const send = (lines, tail = '') =>
    connection.receive(lines.map((line) => encodeReply(line.split(' '), 2)).join('') + tail);
  return { run, send, seen };
}

test('a long pipeline is answered in order, and sees its own writes', () => {
  const { send, seen } = connect();
  const numbers = Array.from({ length: 50 }, (_, number) => number);
  send(numbers.flatMap((n) => [`GET key:${n}`, `SET key:${n + 1} after${n}`]));
  const values = numbers.map((n) => (n === 0 ? 'value:0' : `after${n - 1}`));
  expect(seen.output).toBe(values.map((value) => `${encodeReply(value, 2)}+OK\r\n`).join(''));
});

test('requests behind a blocked one wait for it', () => {
  const { run, send, seen } = connect();
  send(['PING', 'BLPOP jobs 0', 'GET key:1']);
  expect(seen.output).toBe('+PONG\r\n');
  run('RPUSH jobs a');
  expect(seen.output).toBe(`+PONG\r\n${encodeReply(['jobs', 'a'], 2)}$7\r\nvalue:1\r\n`);
});

test.each([0, 2, 32])('the %i requests before a malformed one still run', (count) => {
  const { send, seen } = connect();
  send(Array(count).fill('PING'), '*x\r\n');
  expect(seen).toEqual({
    output: `${'+PONG\r\n'.repeat(count)}-ERR Protocol error: invalid multibulk length\r\n`,
    isClosed: true,
  });
});

test('a pipeline into one large set sees its own writes', () => {
  const { run, send, seen } = connect();
  run('FLUSHALL');
  run(`SADD set ${Array.from({ length: 5000 }, (_, n) => `m${n}`).join(' ')}`);
  send(['SREM set m1', 'SADD set m1 m2', 'SISMEMBER set m1', 'SADD set set', 'DEL set', 'SISMEMBER set m1']);
  expect(seen.output).toBe(':1\r\n:1\r\n:1\r\n:1\r\n:1\r\n:0\r\n');
});

test('keys that are alike, or that come again, are each read as sent', () => {
  const { send, seen } = connect();
  const numbers = [11, 11, 21, 12, 12, 1, 11];
  send(numbers.map((n) => `GET key:${n}`));
  expect(seen.output).toBe(numbers.map((n) => encodeReply(`value:${n}`, 2)).join(''));
});
