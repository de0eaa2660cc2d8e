import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Client } from '../oracle/client';
import { EVERY_ENCODING } from '../oracle/every-encoding';
import { spellOnOneLine } from '../oracle/notation';
import { REFERENCE_ARGUMENTS, startRealRedis } from '../oracle/real-redis';
import { scratchFolder } from '../oracle/scratch-folder';
import { withServer } from '../oracle/server';
import { elementsOf, textOf } from '../oracle/wire-reply';
import { startServeScript } from '../serve/serve-script';

const START = {
  real: (options: string[]) => startRealRedis(options),
  ours: (options: string[]) => startServeScript([...REFERENCE_ARGUMENTS, ...options]),
};
type Side = keyof typeof START;

const LIBRARY = "#!lua name=library\nredis.register_function('answer', function() return 42 end)";
/** Most of these are logged in another form than they are sent in. None depends on the time or on chance. */
const LATER_WRITES = [
  'SET deadline v EXAT 4102444800',
  'GETEX deadline PERSIST',
  'EXPIREAT deadline 4102444801',
  'INCRBYFLOAT float 0.5',
  'HINCRBYFLOAT small-hash float 0.25',
  'SADD single only',
  'SPOP single',
  'BLPOP list 0',
  'BLMOVE list other LEFT RIGHT 0',
  'BZPOPMIN small-zset 0',
  'GETSET float 1',
  'GETDEL empty',
  'DEL missing',
  'XADD long-stream MAXLEN ~ 10 LIMIT 100 300-* field value',
  'XACK stream readers 1-1',
  'SELECT 3',
  'MULTI',
  'INCR first',
  'GET first',
  'INCR second',
  'EXEC',
  "EVAL redis.call('incr','first');redis.call('incr','second') 0",
  'SELECT 0',
].map((line) => line.split(' '));

function onServer<Result>(side: Side, options: string[], use: (client: Client) => Promise<Result>) {
  return withServer(START[side](options), async (server) => use(await Client.connect(server)));
}

async function send(client: Client, commands: readonly string[][]) {
  for (const argv of commands) expect((await client.call(...argv)).type, argv.join(' ')).not.toBe('-');
}

async function infoOf(client: Client) {
  return textOf(await client.call('INFO', 'persistence'))!;
}

async function fork(client: Client, ...argv: string[]) {
  await send(client, [argv]);
  await vi.waitFor(async () => expect(await infoOf(client)).not.toContain('in_progress:1'), 20_000);
}

/** The digest leaves out deadlines, consumer groups and functions. */
async function describeData(client: Client) {
  const ask = async (...argv: string[]) => spellOnOneLine(await client.call(...argv));
  const lines = [await ask('DEBUG', 'DIGEST'), await ask('FCALL', 'answer', '0')];
  for (const key of elementsOf(await client.call('KEYS', '*'))
    .map(textOf)
    .sort() as string[]) {
    lines.push(`${key} ${await ask('PEXPIRETIME', key)}`);
    if (key.endsWith('stream')) lines.push(await ask('XINFO', 'GROUPS', key));
  }
  return [...lines, await ask('XPENDING', 'stream', 'readers')];
}

const FORMS = {
  'a dump': { options: [], command: 'BGSAVE' },
  'an AOF of commands only': { options: ['--appendonly', 'yes'], command: 'PING' },
  'an AOF with an RDB base': { options: ['--appendonly', 'yes'], command: 'BGREWRITEAOF' },
  'an AOF with a base of commands': {
    options: ['--appendonly', 'yes', '--aof-use-rdb-preamble', 'no'],
    command: 'BGREWRITEAOF',
  },
};

for (const [form, { options: formOptions, command }] of Object.entries(FORMS)) {
  test.each(['ours', 'real'] as const)(`${form} written by %s is loaded alike by both`, async (writer) => {
    const folder = scratchFolder();
    const options = ['--dir', folder, ...formOptions];
    const isAof = formOptions.length > 0;
    const [digest] = await onServer(writer, options, async (client) => {
      await send(client, [...EVERY_ENCODING, ['FUNCTION', 'LOAD', LIBRARY]]);
      await fork(client, command);
      if (isAof) await send(client, LATER_WRITES);
      const description = await describeData(client);
      await client.call('CONFIG', 'SET', 'appendonly', 'no');
      return description;
    });

    const check = isAof
      ? execFileSync('redis-check-aof', [join(folder, 'appendonlydir/appendonly.aof.manifest')])
      : execFileSync('redis-check-rdb', [join(folder, 'dump.rdb')]);
    expect(String(check)).toContain(isAof ? 'All AOF files and manifest are valid' : 'RDB looks OK');
    // Redis's own commands lose a group's `entries-read`, and pending entries that were deleted from the stream.
    const loadedByReal = await onServer('real', options, describeData);
    expect(loadedByReal[0]).toBe(digest);
    expect(await onServer('ours', options, describeData)).toEqual(loadedByReal);
  });
}

test('the same commands leave the same files, with the same manifest, increment and INFO fields', async () => {
  const leftBy = (side: Side) => {
    const folder = scratchFolder();
    return onServer(side, ['--dir', folder], async (client) => {
      await send(client, EVERY_ENCODING);
      await fork(client, 'BGREWRITEAOF');
      await fork(client, 'CONFIG', 'SET', 'appendonly', 'yes');
      await fork(client, 'BGREWRITEAOF');
      await send(client, [...LATER_WRITES, ['SAVE']]);
      const info = (await infoOf(client)).replace(
        /(size|time|sec|pending_bio_fsync|buffer_length):\d+/g,
        '$1',
      );
      await client.call('CONFIG', 'SET', 'appendonly', 'no');
      const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
      const texts = paths.filter((path) => /manifest|incr/.test(path));
      return {
        info,
        paths,
        texts: texts.map((path) => readFileSync(join(folder, path), 'latin1').split('*')),
      };
    });
  };
  expect(await leftBy('ours')).toEqual(await leftBy('real'));
});
