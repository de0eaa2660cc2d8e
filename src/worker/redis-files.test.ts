import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EVERY_ENCODING } from '../../tools/oracle/every-encoding';
import { bytesFromArray, bytesToArray } from '../engine/base/bytes';
import { FILE_LIMITS } from '../engine/base/file-limits';
import { LATER_TYPE, MODULE_TAG, SLOT_SIZES } from '../engine/persistence/import/later-rdb';
import { OPCODE, TYPE } from '../engine/persistence/rdb/format';
import { RdbWriter } from '../engine/persistence/rdb/writer';
import { isErrorReply } from '../engine/protocol/reply';
import { encodeRequest } from '../engine/protocol/reply-reader';
import { Listpack } from '../engine/structures/listpack';
import { startFrom } from '../engine/world/dataset';
import { World } from '../engine/world/world';
import { importFiles, redisFile } from './redis-files';

const NOW_MS = Date.UTC(2030, 0, 1);
/** `ReJSON-RL`, version 3. */
const JSON_MODULE_ID = 0x45e25238df912c03n;

type Files = Record<string, string>;

function run(world: World, line: string) {
  return world.perform({ kind: 'command', argv: line.split(' ') }).deliveries[0].reply;
}

function worldAfter(commands: readonly string[][]) {
  const world = new World({ seed: 1 });
  for (const argv of commands) world.perform({ kind: 'command', argv });
  return world;
}

function fileOf([name, bytes]: [string, string]) {
  return new File([bytesToArray(bytes) as Uint8Array<ArrayBuffer>], name);
}

function attempt(files: Files, dropsUnfinishedTail = false, onProgress = (_share: number) => {}) {
  return importFiles(Object.entries(files).map(fileOf), { nowMs: NOW_MS, dropsUnfinishedTail }, onProgress);
}

async function open(files: Files, dropsUnfinishedTail = false) {
  const result = await attempt(files, dropsUnfinishedTail);
  if ('fault' in result) throw new Error(JSON.stringify(result.fault));
  const world = new World({ seed: 1, base: (simulation) => startFrom(simulation, result.data) });
  return { ...result, world, ask: (line: string) => run(world, line) };
}

async function faultOf(files: Files) {
  const result = await attempt(files);
  return 'fault' in result ? result.fault : null;
}

async function downloaded(world: World, format: 'rdb' | 'aof') {
  return bytesFromArray(new Uint8Array(await redisFile(world, format, NOW_MS)!.arrayBuffer()));
}

function aof(...lines: string[]) {
  return lines.map((line) => encodeRequest(line.split(' '))).join('');
}

/** In `records`, a number is one byte, a bigint a length, and an array a listpack. */
function rdb(version: number, ...records: (number | bigint | string | string[] | Uint8Array)[]) {
  const writer = new RdbWriter(true);
  writer.rawText(`REDIS${String(version).padStart(4, '0')}`);
  for (const item of records) {
    if (typeof item === 'number') writer.byte(item);
    else if (typeof item === 'bigint') writer.length(item);
    else if (typeof item === 'string') writer.string(item);
    else if (item instanceof Uint8Array) writer.raw(item);
    else {
      const listpack = new Listpack();
      for (const element of item) listpack.append(element);
      writer.blob(listpack.toBytes());
    }
  }
  writer.byte(OPCODE.end);
  if (version >= 5) writer.checksum();
  return bytesFromArray(writer.toBytes());
}

const TIME = new Uint8Array(8).fill(1, 0, 6);
const ONE_KEY = rdb(10, TYPE.string, 'a', '1');
const MANIFEST =
  'file a.2.base.rdb seq 2 type b\nfile a.1.incr.aof seq 1 type h\nfile a.2.incr.aof seq 2 type i\n';
const FOLDER = { 'a.2.incr.aof': aof('INCR a'), 'a.manifest': MANIFEST, 'a.2.base.rdb': ONE_KEY };

describe.each(['rdb', 'aof'] as const)('a downloaded %s', (format) => {
  test('opens with the same data', async () => {
    const source = worldAfter([...EVERY_ENCODING, ['SELECT', '9'], ['SET', 'k', 'v']]);
    const { ask, report } = await open({ file: await downloaded(source, format) });
    expect(ask('DEBUG DIGEST')).toEqual(run(source, 'DEBUG DIGEST'));
    expect(report).toMatchObject({ keyCounts: [{ db: 0 }, { db: 9, keys: 1 }], omissions: [] });
  });

  test('gives each key the TTL that it had, by the real clock', async () => {
    const source = worldAfter([['SET', 'k', 'v', 'EX', '100']]);
    source.perform({ kind: 'advance', ms: 40_000 });
    const { ask } = await open({ file: await downloaded(source, format) });
    expect(ask('PEXPIRETIME k')).toBe(NOW_MS + 60_000);
    expect(ask('TTL k')).toBe(60);
  });
});

test('a node that is down has nothing to download', () => {
  const world = worldAfter([['SET', 'k', 'v']]);
  world.perform({ kind: 'network', move: { kind: 'kill', node: 1 } });
  expect(redisFile(world, 'rdb', NOW_MS)).toBeNull();
});

test('the room that a file was given outlasts a restart', () => {
  const world = new World({ seed: 1, capacityBytes: FILE_LIMITS.dataBytes });
  for (const kind of ['kill', 'restart'] as const)
    world.perform({ kind: 'network', move: { kind, node: 1 } });
  expect(world.server.host.capacityBytes).toBe(FILE_LIMITS.dataBytes);
});

describe('an RDB', () => {
  test('of version 2 opens with its old encodings, and is kept byte for byte', async () => {
    const zipmap = '\x01\x01f\x01\x00v\xff';
    const ziplist = '\x10\0\0\0\x0d\0\0\0\x02\0\0\x01a\x03\xf8\xff';
    const file = rdb(
      2,
      TYPE.oldHashZipmap,
      'h',
      zipmap,
      TYPE.oldListZiplist,
      'z',
      ziplist,
      TYPE.oldLinkedList,
      'l',
      2n,
      'x',
      'y',
    );
    const { ask, data } = await open({ file });
    expect(['HGET h f', 'LRANGE z 0 -1', 'LRANGE l 0 -1'].map(ask)).toEqual(['v', ['a', '7'], ['x', 'y']]);
    expect(bytesFromArray(data.rdb)).toBe(file);
  });

  test('of a later version gets the encodings of 7.0, which itself still refuses it', async () => {
    const file = rdb(12, SLOT_SIZES, 7n, 1n, 0n, LATER_TYPE.setListpack, 's', ['a', '1']);
    const { ask, report, world } = await open({ file });
    expect(['SMISMEMBER s a 1 b', 'HLEN none'].map(ask)).toEqual([[1, 1, 0], 0]);
    expect(ask('OBJECT ENCODING s')).toBe('hashtable');
    expect(report).toMatchObject({ rdbVersion: 12, omissions: [] });
    world.disk.place('dump.rdb', bytesToArray(file));
    expect(isErrorReply(ask('DEBUG RELOAD NOSAVE'))).toBe(true);
  });

  test('keeps the fields that have TTLs, and names the hashes', async () => {
    const packed = ['a', '1', '4102444800000', 'b', '2', '0'];
    const table = [2n, 1n, 'a', '1', 0n, 'b', '2'];
    const { ask, report } = await open({
      file: rdb(
        12,
        ...[
          LATER_TYPE.hashListpackWithTtls,
          'p',
          TIME,
          packed,
          LATER_TYPE.draftHashListpackWithTtls,
          'q',
          packed,
        ],
        ...[LATER_TYPE.hashWithTtls, 'r', TIME, ...table, LATER_TYPE.draftHashWithTtls, 's', ...table],
      ),
    });
    for (const key of 'pqrs') expect(ask(`HMGET ${key} a b`)).toEqual(['1', '2']);
    expect(report.omissions).toMatchObject([{ kind: 'field-ttl', count: 4, keys: [...'pqrs'] }]);
  });

  test('keeps a consumer of 7.2 without its second time', async () => {
    const group = ['g', 0n, 0n, 0n, 0n, 1n, 'alice', TIME, TIME, 0n];
    const file = rdb(11, LATER_TYPE.streamWithActiveTimes, 's', ...Array<bigint>(9).fill(0n), 1n, ...group);
    const { ask, report } = await open({ file });
    expect(ask('XGROUP CREATECONSUMER s g alice')).toBe(0);
    expect(report.omissions).toMatchObject([{ kind: 'active-time', count: 1, keys: ['s'] }]);
  });

  test("names a module's keys and data, and goes on after them", async () => {
    const { unsigned, string, float, double, end } = MODULE_TAG;
    const saved = [JSON_MODULE_ID, unsigned, 2n, string, '{}', float, new Uint8Array(4), double, TIME, end];
    const documents = [...'1234567'].flatMap((key) => [TYPE.module, key, ...saved]);
    const file = rdb(9, OPCODE.moduleData, ...saved, ...documents, TYPE.string, 'after', 'x');
    const { ask, report } = await open({ file });
    expect(ask('KEYS *')).toEqual(['after']);
    expect(report.omissions).toEqual([
      { kind: 'module-data', name: 'ReJSON-RL', count: 1, keys: [], hasMoreKeys: false },
      { kind: 'module-value', name: 'ReJSON-RL', count: 7, keys: [...'12345'], hasMoreKeys: true },
    ]);
  });

  test('counts the keys whose time has passed', async () => {
    const file = rdb(
      10,
      OPCODE.deadlineInMs,
      new Uint8Array(8),
      TYPE.string,
      'old',
      'x',
      TYPE.string,
      'a',
      '1',
    );
    const { ask, report } = await open({ file });
    expect(ask('DBSIZE')).toBe(1);
    expect(report).toMatchObject({ expiredKeys: 1, keyCounts: [{ db: 0, keys: 1 }] });
  });
});

describe('an AOF', () => {
  test.each<[string, Files]>([
    ['of commands', { file: aof('SET a 1', 'INCR a') }],
    ['with a preamble', { file: ONE_KEY + aof('INCR a') }],
    ['with annotations', { file: `#TS:1\r\n${aof('SET a 2')}` }],
    ['with a byte order mark and blank last lines', { file: `\xef\xbb\xbf${aof('SET a 2')}\r\n\n` }],
    ['in a folder', FOLDER],
    [
      'beside a dump and a temporary manifest',
      { ...FOLDER, 'dump.rdb': ONE_KEY, 'temp-a.manifest': MANIFEST },
    ],
    [
      'whose manifest Notepad saved',
      { ...FOLDER, 'a.manifest': `\xef\xbb\xbf${MANIFEST.replaceAll('\n', '\r\n\r\n').trim()}` },
    ],
  ])('%s opens', async (_, files) => {
    expect((await open(files)).ask('GET a')).toBe('2');
  });

  test('says what it has not read', async () => {
    expect((await open({ ...FOLDER, 'dump.rdb': ONE_KEY })).report.unusedFiles).toEqual(['dump.rdb']);
    expect((await open({ 'a.2.base.rdb': ONE_KEY })).report.isLonePart).toBe(true);
  });

  test('names the commands that 7.0 cannot carry out', async () => {
    const lines = [
      'HSET h a 1 b 2',
      'HPEXPIREAT h 5 NX FIELDS 2 a b',
      'HPERSIST h FIELDS 1 a',
      'json.set d $ 1',
      'INCR h',
    ];
    const { ask, report } = await open({ file: aof('MULTI', ...lines, 'EXEC') });
    expect(ask('HLEN h')).toBe(2);
    expect(report.omissions).toMatchObject([
      { kind: 'field-ttl', count: 2, keys: ['h'] },
      { kind: 'module-command', name: 'JSON.SET', keys: ['d'] },
      { kind: 'failed-command', name: expect.stringMatching(/^INCR: WRONGTYPE/), keys: ['h'] },
    ]);
  });

  test.each([aof('INCR a').slice(0, -3), aof('MULTI', 'INCR a')])(
    'loses its tail only if asked',
    async (tail) => {
      const whole = aof('SET a 1');
      const files = { file: whole + tail };
      expect(await faultOf(files)).toMatchObject({ cause: 'unfinished-tail', offset: whole.length });
      const { ask, report } = await open(files, true);
      expect([ask('GET a'), report.droppedTailBytes]).toEqual(['1', tail.length]);
    },
  );

  test('reports its progress across its files', async () => {
    const shares: number[] = [];
    await attempt({ ...FOLDER, 'a.2.incr.aof': aof('INCR a').repeat(5000) }, false, (share) =>
      shares.push(share),
    );
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.length).toBeLessThanOrEqual(101);
    expect(shares.at(-1)).toBeGreaterThan(0.98);
  });
});

test.each<[string, Files, number | undefined]>([
  ['empty', { file: '' }, 0],
  ['not-redis', { file: 'SET a 1\n' }, 0],
  ['packed', { 'dump.rdb.gz': '\x1f\x8b\x08\0' }, 0],
  ['utf-16', { file: `\xff\xfe${[...aof('SET a 1')].join('\0')}\0` }, 0],
  ['line-endings', { file: aof('SET a 1', 'SET b 2').replaceAll('\r', '') }, 11],
  ['line-endings', { file: aof('SET a 1').replaceAll('\n', '\r\n') }, 0],
  ['line-endings', { file: aof('SET a 1').replaceAll('\n', '') }, 0],
  ['line-endings', { file: aof('SET a 1').replaceAll('\r', ' \r') }, 0],
  ['bad-manifest', { ...FOLDER, 'a.manifest': '' }, undefined],
  ['utf-16', { ...FOLDER, 'a.manifest': `\xff\xfe${[...MANIFEST].join('\0')}\0` }, 0],
  ['unfinished-tail', { file: `${aof('SET a 1', 'MULTI', 'INCR a')}\r\n` }, 27],
  ['unfinished-tail', { file: `${aof('SET a 1')}*2\r\n\r\n` }, 27],
  ['several', { one: ONE_KEY, two: ONE_KEY }, undefined],
  ['missing-part', { 'a.manifest': MANIFEST }, undefined],
  ['bad-manifest', { ...FOLDER, 'a.manifest': 'file ../a seq 1 type b\n' }, undefined],
  ['newer-version', { file: rdb(13) }, 5],
  ['cut-off', { file: ONE_KEY.slice(0, 11) }, 11],
  ['cut-off', { ...FOLDER, 'a.2.base.rdb': aof('SET a 1').slice(0, -1) }, 0],
  ['checksum', { file: ONE_KEY.replace('a', 'b') }, ONE_KEY.length],
  ['unknown-command', { file: aof('SET a 1', 'SXT a 2') }, 27],
  ['damaged', { file: `${aof('SET a 1')}junk` }, 27],
  ['damaged', { file: aof('SELECT 16', 'SET a 1') }, 0],
  ['damaged', { file: rdb(12, 99, 'a') }, 12],
])('a file is refused as %s, with the offset', async (cause, files, offset) => {
  const fault = await faultOf(files);
  expect([fault?.cause, fault?.offset]).toEqual([cause, offset]);
});

test('a file past the limit is refused unread', async () => {
  const file = Object.defineProperties(fileOf(['dump.rdb', ONE_KEY]), {
    size: { value: FILE_LIMITS.fileBytes + 1 },
    arrayBuffer: { value: () => expect.unreachable() },
  });
  expect(await importFiles([file], { nowMs: NOW_MS, dropsUnfinishedTail: false }, () => {})).toMatchObject({
    fault: { cause: 'file-too-large' },
  });
});

test('a dump that is cut or changed anywhere is refused', async () => {
  const file = await downloaded(worldAfter(EVERY_ENCODING), 'rdb');
  await fc.assert(
    fc.asyncProperty(fc.nat(file.length - 1), fc.nat(255), async (at, flips) => {
      const rest = flips === 0 ? '' : String.fromCharCode(file.charCodeAt(at) ^ flips) + file.slice(at + 1);
      expect(await faultOf({ file: file.slice(0, at) + rest })).not.toBeNull();
    }),
    { seed: 1 },
  );
});
