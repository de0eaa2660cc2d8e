import { expect, test } from 'vitest';
import { EVERY_ENCODING } from '../../../../tools/oracle/every-encoding';
import { bytesToArray } from '../../base/bytes';
import { Site } from '../../world/site/site';
import { RECORDS_PER_WINDOW, windowOn } from './file-window';
import type { FileRecord } from './record';

function allRecords(path: string, bytes: Uint8Array) {
  const records: FileRecord[] = [];
  for (let first = 0; first < windowOn(path, bytes, 0).total; first += RECORDS_PER_WINDOW) {
    const window = windowOn(path, bytes, first);
    records.push(...window.records.slice(first - window.first));
  }
  return records;
}

function expectEveryByteCovered(records: FileRecord[], length: number) {
  let at = 0;
  for (const piece of records.flatMap(({ pieces }) => pieces)) {
    expect(piece.start).toBe(at);
    at += piece.length;
  }
  expect(at).toBe(length);
}

function nodeWith(commands: readonly string[][]) {
  const node = new Site({ seed: 1 }).addNode([['appendonly', 'yes']]);
  for (const argv of [...commands, ['SAVE']]) node.must(...argv);
  return node;
}

test('every byte of every file is explained, whatever the encodings', () => {
  const { disk, server } = nodeWith(EVERY_ENCODING);
  for (const { path, written } of disk.files()) {
    const records = allRecords(path, disk.read(path)!);
    expectEveryByteCovered(records, written);
    const roles = records.map(({ pieces }) => pieces[0].role);
    expect(roles, path).not.toContain('broken');
    if (path === 'dump.rdb')
      expect(roles.filter((role) => role === 'type')).toHaveLength(server.keyspace.keyCount);
  }
});

test('a dump from before version 5 ends without a checksum', () => {
  const records = allRecords('dump.rdb', bytesToArray('REDIS0004\xff'));
  expect(records.at(-1)!.pieces.map(({ role }) => role)).toEqual(['opcode']);
});

test('pieces say what they decode to', () => {
  const { disk } = nodeWith([['HSET', '42', 'name', 'ana']]);
  const piecesOf = (path: string, index: number) =>
    allRecords(path, disk.read(path)!)
      .at(index)!
      .pieces.map(({ role, form, value }) => `${role} ${form} ${value}`);
  expect(piecesOf('dump.rdb', -2)).toEqual([
    'type binary hashListpack',
    'key integer-prefix 1',
    'key integer 42',
    'listpack length-prefix 18',
    'listpack binary name ana',
  ]);
  expect(piecesOf('appendonlydir/appendonly.aof.1.incr.aof', 1).slice(0, 3)).toEqual([
    'argument-count text 4',
    'command length-prefix 4',
    'command text HSET',
  ]);
});

test('a file that is cut off or damaged anywhere is still covered to its last byte', () => {
  const { disk } = nodeWith([
    ['SET', 'a', 'x'.repeat(50), 'EX', '9'],
    ['XADD', 's', '1-1', 'f', 'v'],
    ['SADD', 'n', '1'],
  ]);
  for (const { path, written } of disk.files()) {
    for (let at = 0; at < written; at++) {
      expectEveryByteCovered(allRecords(path, disk.read(path)!.slice(0, at)), at);
      const damaged = disk.read(path)!.slice();
      damaged[at] ^= 0xc3;
      expectEveryByteCovered(allRecords(path, damaged), written);
    }
  }
});
