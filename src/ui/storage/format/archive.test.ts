import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { payloadOf, worldOfPayload } from '../../share/link';
import { packArchive, unpackArchive } from './archive';

const data = (...bytes) => ({ rdb: Uint8Array.from(bytes), config: [['hz', '20']], elapsedMicros: 5, db: 0 });
const world = {
  engine: '0.1.0',
  seed: 7,
  base: { data: data(10, 0, 255), reason: 'overlong' },
  log: [
    { kind: 'command', argv: ['SET', '__proto__', '\x00\n\xff'], client: 2 },
    { kind: 'run-until', elapsedMicros: 9, isLeap: false, request: null },
    { kind: 'fill', prefix: 'k', count: 3, valueBytes: 1, ttlMs: 4 },
  ],
  checkpoint: { length: 1, untilMicros: 9, digest: 'ab' },
  data: data(1, 2),
  place: { view: 'scan', subject: { kind: 'keyspace', db: 0 }, moment: { logIndex: 0, frame: null } },
  clockRunning: false,
};
const plain = { ...world, base: null, data: null };

const fileOf = (change, format = 1, after = '') =>
  new Blob([
    gzipSync(`${JSON.stringify({ format, kind: 'world', world: { ...plain, ...change } })}\n${after}`),
  ]);

test('a file holds a world exactly, and a link all but its last data', async () => {
  expect(await unpackArchive(await packArchive({ kind: 'world', world }))).toEqual({ kind: 'world', world });
  expect(await worldOfPayload(await payloadOf(world))).toEqual({ ...world, data: null });
});

test('no file that is cut short or has a changed byte opens as another world', async () => {
  const bytes = new Uint8Array(await (await packArchive({ kind: 'world', world })).arrayBuffer());
  // The first ten bytes are gzip's header, part of which means nothing.
  for (let at = 10; at < bytes.length; at += 7) {
    await expect(unpackArchive(new Blob([bytes.subarray(0, at)]))).rejects.toThrow('damaged');
    await expect(unpackArchive(new Blob([bytes.with(at, bytes[at] ^ 1)]))).rejects.toHaveProperty('reason');
  }
});

const fill = { kind: 'fill', prefix: 'k', count: 1e6, valueBytes: 1 };

test.each([
  ['an empty file', new Blob([]), 'damaged'],
  ['some other gzip', new Blob([gzipSync('hello\n')]), 'damaged'],
  ['a later version', fileOf({ log: 'anything' }, 2), 'newer'],
  ['an unknown action', fileOf({ log: [{ kind: 'dance' }] }), 'damaged'],
  ['text that is not bytes', fileOf({ log: [{ kind: 'command', argv: ['值'] }] }), 'damaged'],
  ['a checkpoint past the log', fileOf({ log: [] }), 'damaged'],
  ['more than it declares', fileOf({}, 1, 'x'), 'damaged'],
  ['less than it declares', fileOf({ data: { ...data(), rdb: 5 } }, 1, 'x'), 'damaged'],
  ['a huge RDB', fileOf({ data: { ...data(), rdb: 2 ** 40 } }), 'too-large'],
  ['a decompression bomb', new Blob([gzipSync(Buffer.alloc(70 * 2 ** 20))]), 'too-large'],
  ['an endless log', fileOf({ log: Array(1000).fill(fill) }), 'too-long'],
])('%s is refused', async (_, file, reason) => {
  await expect(unpackArchive(file)).rejects.toHaveProperty('reason', reason);
});

test('a link has tighter limits than a file', async () => {
  expect(await payloadOf({ ...plain, log: Array(6).fill(fill) })).toBeNull();
  await expect(worldOfPayload('A'.repeat(16_001))).rejects.toThrow('too-large');
  await expect(worldOfPayload('not base64!')).rejects.toThrow('damaged');
});
