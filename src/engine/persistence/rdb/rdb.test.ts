import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERY_ENCODING } from '../../../../tools/oracle/every-encoding';
import { bytesFromArray, bytesToArray } from '../../base/bytes';
import { fail } from '../../base/errors';
import { Random } from '../../base/random';
import { WorkCounter } from '../../base/work';
import { isErrorReply, OK, type Reply } from '../../protocol/reply';
import { createRedis } from '../../redis';
import { crc64 } from './crc64';
import { OPCODE, RdbError, RdbTooLarge } from './format';
import { loadRdb } from './load';
import { saveRdb } from './save';

function start(commands: readonly string[][] = [], capacityBytes = 2 ** 24) {
  const host = { nowMicros: () => 1e15, random: new Random(1), work: new WorkCounter(), capacityBytes };
  const server = createRedis(host, { directives: [['enable-debug-command', 'yes']] });
  let latest: Reply = null;
  const client = server.connect({ address: 'test:1', send: (reply) => (latest = reply), close() {} });
  const run = (...argv: string[]): Reply => {
    server.execute(client, argv);
    return latest;
  };
  for (const argv of commands) run(...argv);
  return { server, run };
}

const edits = fc.array(
  fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(0, 0x80, 0x81, 0xc3, 0xff))),
  {
    minLength: 1,
    maxLength: 3,
  },
);

function damage(bytes: Uint8Array, changes: [number, number][], length = bytes.length) {
  const copy = bytes.slice();
  for (const [at, byte] of changes) copy[at % length] = byte;
  return copy;
}

test('the checksum is the CRC-64 of Jones', () => {
  expect([...crc64(bytesToArray('123456789'))]).toEqual([0xca, 0xd9, 0xb8, 0xc4, 0x14, 0xd9, 0xc6, 0xe9]);
});

test('a file brings back every type, in every database', () => {
  const source = start([...EVERY_ENCODING, ['SELECT', '15'], ['SET', 'k', 'v']]);
  const target = start([['SET', 'old', 'gone']]);
  loadRdb(target.server, saveRdb(source.server));
  expect(target.run('DEBUG', 'DIGEST')).toEqual(source.run('DEBUG', 'DIGEST'));
  target.run('FLUSHALL');
  expect(target.server.keyspace.memory.dataBytes).toBe(0);
});

test.each([0, 1, 63])('a file that announces %i keys gives the 3 that it holds', (announced) => {
  const values = ['a', 'b', 'c'].map((key) => ['SET', key, key.repeat(200)]);
  const source = start([['CONFIG', 'SET', 'rdbcompression', 'no'], ...values]);
  const file = saveRdb(source.server);
  const sizesAt = bytesFromArray(file).indexOf(String.fromCharCode(OPCODE.tableSizes, 3, 0));
  expect(sizesAt).toBeGreaterThan(0);
  const target = start([['DEBUG', 'SET-SKIP-CHECKSUM-VALIDATION', '1']]);
  loadRdb(target.server, damage(file, [[sizesAt + 1, announced]]), 'add');
  expect(target.run('DBSIZE')).toBe(3);
  expect(target.run('DEBUG', 'DIGEST')).toEqual(source.run('DEBUG', 'DIGEST'));
});

test('saving takes no rehash step and no time', () => {
  const { server } = start([
    ['MSET', ...'a1b2c3d4e5'],
    ['EXPIRE', 'a', '100'],
  ]);
  const { keys } = server.keyspace.databases[0];
  keys.rehash(100, 'cron');
  keys.resizeFor(64);
  const { nanos } = server.host.work;
  saveRdb(server);
  expect([keys.rehashidx, server.host.work.nanos]).toEqual([0, nanos]);
});

test('a file that is damaged or cut off is refused, and nothing changes', () => {
  const file = saveRdb(start(EVERY_ENCODING).server);
  const { server } = start([['SET', 'precious', 'data']]);
  const before = saveRdb(server);
  const damaged = fc.oneof(
    edits.map((changes) => damage(file, changes)),
    fc.nat(file.length - 1).map((length) => file.slice(0, length)),
  );
  const refuses = fc.property(damaged, (bytes) => {
    fc.pre(bytesFromArray(bytes) !== bytesFromArray(file));
    expect(() => loadRdb(server, bytes)).toThrow(RdbError);
    expect(saveRdb(server)).toEqual(before);
  });
  fc.assert(refuses, { seed: 1, numRuns: 150 });
});

test('a damaged payload with no checksum to betray it is refused, or gives a value that works', () => {
  const source = start([...EVERY_ENCODING, ['CONFIG', 'SET', 'rdbcompression', 'no']]);
  const payloads = (source.run('KEYS', '*') as string[])
    .map((key) => bytesToArray(source.run('DUMP', key) as string))
    .filter(({ length }) => length > 25 && length < 1500);
  const { server, run } = start([['DEBUG', 'SET-SKIP-CHECKSUM-VALIDATION', '1']]);
  const outcomes = new Set<boolean>();

  const survives = fc.property(fc.constantFrom(...payloads), edits, (payload, changes) => {
    const reply = run('RESTORE', 'k', '0', bytesFromArray(damage(payload, changes, payload.length - 10)));
    outcomes.add(isErrorReply(reply));
    if (!isErrorReply(reply)) {
      expect(run('RESTORE', 'copy', '0', run('DUMP', 'k') as string)).toBe(OK);
      run('XINFO', 'STREAM', 'k', 'FULL');
      run('XREVRANGE', 'k', '+', '-');
      run('XTRIM', 'k', 'MAXLEN', '1');
      run('ZPOPMAX', 'k', '1000');
      run('RPOP', 'k', '1000');
    }
    run('FLUSHALL');
    expect(server.keyspace.memory.dataBytes).toBe(0);
  });
  fc.assert(survives, { seed: 1, numRuns: 3000 });
  expect(outcomes.size).toBe(2);
});

test('a small input that would grow beyond the host is refused', () => {
  const source = start([['SETRANGE', 'k', '2000000', 'x']]);
  const { server, run } = start([], 2 ** 20);
  expect(() => loadRdb(server, saveRdb(source.server))).toThrow(RdbTooLarge);
  expect(run('RESTORE', 'k', '0', source.run('DUMP', 'k') as string)).toEqual({
    type: 'error',
    text: 'OOM Rehash can hold at most 1 MB of data here.',
  });
});

test('function libraries travel with the file, and one that does not load stops it', () => {
  const source = start([['SET', 'new', '1']]);
  source.server.snapshots.libraries = { codes: () => ['first', 'second'], restore() {} };
  const file = saveRdb(source.server);
  const { server, run } = start([['SET', 'old', '1']]);

  server.snapshots.libraries = { codes: () => [], restore: (codes) => fail(`ERR ${codes.join()}`) };
  expect(() => loadRdb(server, file)).toThrow('does not load: ERR first,second');
  expect(run('KEYS', '*')).toEqual(['old']);
});

test('RESTORE is propagated with an absolute deadline', () => {
  const { server, run } = start([['SET', 'k', 'v']]);
  const payload = run('DUMP', 'k') as string;
  const propagated: unknown[] = [];
  server.hooks.propagate.push((_db, argv) => propagated.push(argv));
  run('RESTORE', 'k', '5', payload, 'REPLACE');
  run('RESTORE', 'k', '5', payload, 'REPLACE', 'ABSTTL');
  expect(propagated).toEqual([
    ['RESTORE', 'k', '1000000000005', payload, 'REPLACE', 'ABSTTL'],
    ['DEL', 'k'],
  ]);
});
