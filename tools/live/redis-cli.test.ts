import fc from 'fast-check';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bytesFromArray } from '../../src/engine/base/bytes';
import { encodeReply } from '../../src/engine/protocol/encode-reply';
import { formatReply } from '../../src/engine/protocol/format-reply';
import {
  double,
  errorReply,
  mapReply,
  NULL_ARRAY,
  OK,
  pairsReply,
  type Protocol,
  type Reply,
  setReply,
  verbatim,
} from '../../src/engine/protocol/reply';

const directory = mkdtempSync(join(tmpdir(), 'rehash-cli-'));
const socketPath = join(directory, 'socket');
let answer = '';
/** Gives redis-cli any reply that the test likes. */
const server = createServer((socket) => socket.once('data', () => socket.write(answer, 'latin1')));

beforeAll(() => new Promise<void>((resolve) => server.listen(socketPath, resolve)));
afterAll(() => {
  server.close();
  rmSync(directory, { recursive: true, force: true });
});

async function expectSameAsCli(argv: string[], reply: Reply, protocol: Protocol) {
  answer = encodeReply(reply, protocol);
  const { stdout } = await promisify(execFile)('redis-cli', ['-s', socketPath, '--no-raw', ...argv]);
  expect(formatReply(reply, protocol, { argv })).toBe(stdout.replaceAll('\r\n', '\n').replace(/\n$/, ''));
}

const { anyReply } = fc.letrec<{ anyReply: Reply }>((tie) => {
  const items = fc.array(tie('anyReply'), { maxLength: 11 });
  const pairs = fc
    .array(fc.tuple(fc.string(), tie('anyReply')), { maxLength: 11 })
    .map((list) => list.flatMap((pair) => pair));
  const single = fc.oneof(
    fc.uint8Array().map((array) => bytesFromArray(array)),
    fc.integer(),
    fc.double({ noNaN: true }).map(double),
    fc.constantFrom<Reply>(null, NULL_ARRAY, OK, errorReply('ERR no'), verbatim('a b'), {
      type: 'boolean',
      value: false,
    }),
  );
  return {
    anyReply: fc.oneof(
      { maxDepth: 3 },
      single,
      items,
      items.map(setReply),
      pairs.map(mapReply),
      pairs.map(pairsReply),
    ),
  };
});

test.each([2, 3] as const)('any RESP%i reply is printed as redis-cli prints it', async (protocol) => {
  const property = fc.asyncProperty(anyReply, (reply) => expectSameAsCli(['GET', 'a'], reply, protocol));
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  'INFO',
  'lolwut',
  'DEBUG HTSTATS 0',
  'DEBUG OBJECT a',
  'MEMORY DOCTOR',
  'CLIENT LIST',
  'CLUSTER INFO',
  'GET info',
])('the text of %s is quoted or not as in redis-cli', async (line) => {
  await expectSameAsCli(line.split(' '), verbatim('# A\r\nb:"1"\r\n'), 2);
  await expectSameAsCli(line.split(' '), errorReply('ERR no'), 2);
});
