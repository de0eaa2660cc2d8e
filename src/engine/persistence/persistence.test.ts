import { describe, expect, test } from 'vitest';
import { bytesFromArray, bytesToArray } from '../base/bytes';
import { encodeRequest } from '../protocol/reply-reader';
import type { Directive } from '../server/feature';
import { diskPicture } from '../world/disk/picture';
import { Site } from '../world/site/site';
import { World } from '../world/world';

const INCREMENT = 'appendonlydir/appendonly.aof.1.incr.aof';
const MANIFEST = 'appendonlydir/appendonly.aof.manifest';
const AOF_ON: Directive = ['appendonly', 'yes'];
/** Makes a child take a tenth of a second for each key. */
const SLOW_CHILD: Directive = ['rdb-key-save-delay', '100000'];

function start(...directives: Directive[]) {
  const site = new Site({ seed: 1 });
  const node = site.addNode(directives);
  const run = (line: string) => {
    const reply = node.call(...line.split(' '));
    return typeof reply === 'object' && reply !== null && 'text' in reply ? reply.text : reply;
  };
  return {
    site,
    node,
    run,
    info: (name: string) => new RegExp(`^${name}:(.*)\r`, 'm').exec(run('INFO') as string)![1],
    paths: () => node.disk.files().map(({ path }) => path),
    textOf: (path: string) => bytesFromArray(node.disk.read(path)!),
    place: (path: string, text: string) => node.disk.place(path, bytesToArray(text)),
    picture: () => diskPicture(node.disk, node.server).persistence!,
    finishChild: () => site.waitFor(() => !node.server.runtime.hasChild),
  };
}

const commands = (...lines: string[]) => lines.map((line) => encodeRequest(line.split(' '))).join('');

describe('a background save', () => {
  test('holds the data as it was at the fork, and replaces the dump only when it is whole', () => {
    const { node, run, info, paths, finishChild } = start(SLOW_CHILD);
    run('MSET a old b old');
    run('BGSAVE');
    run('SET a new');
    expect([paths(), run('BGSAVE')]).toEqual([['temp-2.rdb'], 'ERR Background save already in progress']);
    finishChild();
    expect([paths(), info('rdb_changes_since_last_save')]).toEqual([['dump.rdb'], '1']);

    run('BGSAVE');
    node.cutPower();
    node.restart();
    expect(run('MGET a b')).toEqual(['old', 'old']);
  });

  test('holds back growth until a table is six times full, and leaves idle times alone', () => {
    const { site, run, picture } = start(['rdb-key-save-delay', '100000000']);
    run('SET 1 v');
    run('BGSAVE');
    for (let key = 2; key <= 24; key++) run(`SET ${key} v`);
    expect(picture().heldTables).toEqual([{ db: 0, keys: 24, buckets: 4 }]);
    run('SET 25 v');
    expect(site.nodes[0].server.keyspace.databases[0].keys.target?.size).toBe(32);
    site.run(5100);
    run('GET 1');
    expect(run('OBJECT IDLETIME 1')).toBe(5);
  });

  test('copies a page at the first write to it, and none for a read', () => {
    const { run, info, picture, finishChild } = start();
    run('DEBUG POPULATE 10000');
    run('BGSAVE');
    run('GET key:1');
    expect(picture().child!.pages.copied).toBe(0);
    run('SET key:1 a');
    run('SET key:1 b');
    expect(picture().child!.pages).toMatchObject({ copied: 1, latest: { key: 'key:1', wasShared: false } });
    finishChild();
    expect(info('rdb_last_cow_size')).toBe('4096');
  });

  test('waits for a transaction or a rewrite to end', () => {
    const { site, run, info } = start();
    run('BGREWRITEAOF');
    expect(run('BGSAVE')).toMatch(/^ERR Another child process is active/);
    expect(run('BGSAVE SCHEDULE')).toBe('Background saving scheduled');
    site.run(500);
    for (const line of ['MULTI', 'BGSAVE', 'EXEC']) run(line);
    expect(info('rdb_saves')).toBe('1');
    site.run(500);
    expect(info('rdb_saves')).toBe('2');
  });

  test('that fails bars writes and PING until a later try works', () => {
    const { site, node, run, paths, finishChild } = start(['save', '1 1']);
    run('SET a 1');
    node.disk.isFull = true;
    run('BGSAVE');
    finishChild();
    for (const line of ['SET a 2', 'PING']) expect(run(line)).toMatch(/^MISCONF Redis is configured/);
    expect([run('GET a'), paths()]).toEqual(['1', []]);
    node.disk.isFull = false;
    site.run(6500);
    expect(run('SET a 2')).toBe('OK');
  });
});

test('a save point needs both its time and its changes, and a jump of the clock does not miss it', () => {
  const world = new World({ seed: 1 });
  const secondsToSave = () => world.server.snapshots.savedAt - world.server.startedAt / 1000;
  world.perform({ kind: 'fill', prefix: 'key:', count: 100, valueBytes: 1 });
  world.perform({ kind: 'advance', ms: 300_000 });
  expect(secondsToSave()).toBe(0);
  world.perform({ kind: 'advance', ms: 86_400_000 });
  expect([secondsToSave(), world.server.stats.rdbSaves, world.server.dirty]).toEqual([301, 1, 0]);
});

describe('ending the process', () => {
  test.each([
    ['SHUTDOWN', '3600 1', '1'],
    ['SHUTDOWN NOSAVE', '3600 1', null],
    ['SHUTDOWN', '', null],
    ['SHUTDOWN SAVE', '', '1'],
  ])('%s with save "%s" leaves %s', (line, save, value) => {
    const { node, run } = start(['save', save]);
    run('SET a 1');
    run(line);
    expect(node.state).toBe('down');
    node.cutPower();
    node.restart();
    expect(run('GET a')).toBe(value);
  });

  test('SHUTDOWN fails if it cannot save, unless it is forced', () => {
    const { node, run } = start();
    node.disk.isFull = true;
    expect(run('SHUTDOWN')).toBe('ERR Errors trying to SHUTDOWN. Check logs.');
    run('SHUTDOWN FORCE');
    expect(node.state).toBe('down');
  });

  test('FLUSHALL empties the dump too', () => {
    const { node, run } = start();
    for (const line of ['SET a 1', 'SAVE', 'FLUSHALL']) run(line);
    node.restart();
    expect(run('DBSIZE')).toBe(0);
  });
});

describe('the AOF', () => {
  test('brings back no key whose time has passed, and loses none whose time was extended', () => {
    const { site, node, run, finishChild } = start(AOF_ON);
    for (const line of ['SET gone 1 EX 10', 'SET kept 1 EX 10', 'BGREWRITEAOF']) run(line);
    finishChild();
    for (const line of ['INCR gone', 'PERSIST kept']) run(line);
    node.kill();
    site.run(60_000);
    node.restart();
    expect(run('MGET gone kept')).toEqual([null, '1']);
  });

  test('is all that loads when it is on, even if only a dump exists', () => {
    const { node, run } = start();
    for (const line of ['SET a 1', 'SAVE']) run(line);
    node.restart([AOF_ON]);
    expect(run('DBSIZE')).toBe(0);
  });

  test('turned on while running, it begins with the data that is there', () => {
    const { node, run, textOf, finishChild } = start(SLOW_CHILD);
    for (const line of ['INCR a', 'CONFIG SET appendonly yes', 'INCR a']) run(line);
    expect(run('SHUTDOWN')).toMatch(/^ERR Errors trying/);
    finishChild();
    run('INCR a');
    expect(textOf(INCREMENT)).toBe(commands('SELECT 0', 'INCR a', 'INCR a'));
    node.restart([AOF_ON]);
    expect(run('GET a')).toBe('3');
  });

  test('is rewritten by itself once it has grown enough', () => {
    const { site, run, paths } = start(AOF_ON, ['auto-aof-rewrite-min-size', '1kb']);
    for (let count = 0; count < 60; count++) run('INCR a');
    site.run(1000);
    const names = ['2.base.rdb', '2.incr.aof', 'manifest'];
    expect(paths()).toEqual(names.map((name) => `appendonlydir/appendonly.aof.${name}`));
  });

  test('puts off writing for two seconds while an fsync is slow, and then stalls', () => {
    const { site, node, run, info, picture } = start(AOF_ON);
    node.disk.fsyncMicros = 5_000_000;
    site.run(1050);
    run('SET synced 1');
    run('SET buffered 1');
    site.run(1900);
    expect(picture().aof).toMatchObject({ isPostponed: true, buffer: [commands('SET buffered 1')] });
    site.run(200);
    expect([info('aof_delayed_fsync'), Math.round(site.elapsedMs / 1000)]).toEqual(['1', 6]);
  });

  test('on a full disk, `everysec` bars further writes and `always` dies without a reply', () => {
    const { site, node, run } = start(AOF_ON);
    node.disk.isFull = true;
    run('INCR a');
    expect(run('INCR a')).toBe('MISCONF Errors writing to the AOF file: No space left on device');
    expect(run('BGREWRITEAOF')).toMatch(/^ERR Can't execute/);
    node.disk.isFull = false;
    run('CONFIG SET appendfsync always');
    node.disk.isFull = true;
    expect(() => site.connect(node).call('INCR', 'a')).toThrow('closed the connection');
    node.disk.isFull = false;
    node.restart();
    expect(run('GET a')).toBe('1');
  });

  test('that cannot be turned on leaves every option as it was', () => {
    const { node, run } = start();
    node.disk.write = () => node.disk.truncate('no such file', 0);
    expect(run('CONFIG SET maxmemory 9mb appendonly yes')).toMatch(/Unable to turn on AOF/);
    expect(node.server.settings).toMatchObject({ maxmemory: 0, appendonly: false });
  });
});

describe('loading an AOF', () => {
  const sound = commands('SET a 1');
  const rest = `#TS:1\r\n${commands('MULTI', 'INCR a', 'INCR a', 'EXEC')}`;

  test('cut off at any byte, it keeps whole commands and transactions, and can be appended to', () => {
    for (let length = 0; length < rest.length; length++) {
      const { node, run, place } = start(AOF_ON);
      place(INCREMENT, sound + rest.slice(0, length));
      node.restart();
      run('INCR a');
      node.restart();
      expect(run('GET a'), `${length} bytes`).toBe('2');
    }
  });

  test.each([
    [INCREMENT, `${sound}oops${sound}`, /^Bad file format .* \(at byte 27\)$/],
    [INCREMENT, commands('SET a'), /^Bad file format/],
    [INCREMENT, commands('FROB a'), /^Unknown command 'FROB'/],
    [INCREMENT, '*3\r\n$3\r\nSE', /^Unexpected end of file/],
    [MANIFEST, 'file ../dump.rdb seq 1 type h\n', /File can't be a path, just a filename \(line 1\)/],
    [MANIFEST, 'file .. seq 1 type b\n', /File can't be a path/],
    [MANIFEST, 'file missing seq 1 type i\n', /^Unable to obtain the AOF file missing/],
    [MANIFEST, 'file a seq 2 type i\nfile b seq 1 type i\n', /non-monotonic/],
    [MANIFEST, '', /empty AOF manifest/],
    ['appendonlydir/appendonly.aof.1.base.rdb', 'REDIS0010\xfa', /^Error reading the RDB base file/],
  ])('%s holding %j stops the start, and stays as it is', (path, text, message) => {
    const { node, place, textOf } = start(AOF_ON, ['aof-load-truncated', 'no']);
    place(path, text);
    expect(node.restart()).toBe(false);
    expect(node.startupError).toMatch(message);
    expect(textOf(path)).toBe(text);
  });

  test('a single file from before 7.0 is moved into the folder, and cannot configure the server', () => {
    const { node, run, place, textOf } = start();
    place('appendonly.aof', commands('SELECT 0', 'SET a 1', 'CONFIG SET maxmemory 1', 'SHUTDOWN NOW'));
    node.restart([AOF_ON]);
    expect([run('GET a'), node.server.settings.maxmemory]).toEqual(['1', 0]);
    expect(textOf(MANIFEST)).toBe(
      'file appendonly.aof seq 1 type b\nfile appendonly.aof.1.incr.aof seq 1 type i\n',
    );
  });
});
