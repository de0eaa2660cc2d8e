import { spawnSync } from 'node:child_process';
import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createRedis } from '../../src/engine/redis';
import { OPTION_NAMES, OPTIONS } from '../../src/engine/server/config/config';
import { DECLARATIONS } from '../../src/engine/server/config/file/declarations';
import { Client } from '../oracle/client';
import { scratchFolder } from '../oracle/scratch-folder';
import { withServer } from '../oracle/server';
import { ServerProcess } from '../oracle/server-process';
import { elementsOf, textOf } from '../oracle/wire-reply';
import { createNodeHost } from '../serve/node-host';
import { parseOptions, UsageError } from '../serve/options';
import { startServeScript } from '../serve/serve-script';

/** Debian's by default. The one in Redis's source will do too. */
const STOCK_FILE = process.env.REDIS_CONF ?? '/etc/redis/redis.conf';

const BAD_FILES = [
  ...['daemonize no;', '// comment', 'port 6379 # web', 'port=6379', 'port\u30006379', 'appendonly “yes”'],
  ...[
    '\r\n\r\n\t hz x \r\n',
    '# 注释\n端口 6379',
    'requirepass "abc',
    'requirepass "a"b',
    'requirepass',
    '""',
  ],
  ...['save 60', 'save "60 x"', 'save "60 1" "30 1"', 'replicaof a', 'replicaof a b', 'slaveof a 70000'],
  ...[
    'client-output-buffer-limit normal 0 0',
    'client-output-buffer-limit other 0 0 0',
    'oom-score-adj-values 1',
  ],
  ...['include', 'include no-such.conf', 'dir no-such', 'dbfilename a/b', 'lua-replicate-commands'],
  ...['rename-command get', 'rename-command nosuch x', 'rename-command get SET', 'loadmodule'],
  ...['rename-command get ""\nrename-command get x', 'sentinel monitor m a 1 1', 'a.b', 'a.b 1'],
  ...[
    'user',
    'user a\nuser a',
    'user a on nonsense',
    'user a on ~* ~b +get x',
    'user a +nosuch',
    'user "a b"',
  ],
  'cluster-enabled yes\nreplicaof 127.0.0.1 1',
];

const GOOD_FILES = [
  ...['', 'MaxMemory 1GB\nmaxmemory 100m', '\t# 注释\r\n  hz\t0\r\nmasterauth 你', `masterauth 'a "b"'`],
  ...[
    'masterauth "\\x41\\n"',
    'masterauth abc;',
    'save 1 2\nsave "3 4"',
    'save 1 2\nsave ""',
    'save',
    'save 1 2\nsave',
  ],
  ...['save 1 2\ninclude none*\nsave 3 4\nsave 5 6', 'hash-max-ziplist-entries 7\nlist-max-ziplist-value 1'],
  'client-output-buffer-limit pubsub 1mb 2kb 3\nclient-output-buffer-limit replica 4 5 6',
  'shutdown-on-sigterm "nosave now"\nnotify-keyspace-events KEA\nlatency-tracking-info-percentiles ""',
  'user ana on >pw ~a:* (+get ~b) -@all +set\nuser default on nopass ~* +@all\nsentinel',
];

function fileWith(text: string): string {
  const path = join(scratchFolder(), 'redis.conf');
  writeFileSync(path, text);
  return path;
}

/** It opens no port. The socket in the test's folder lets it get as far as its last checks. */
function realRefusal(path: string): string {
  const options = { encoding: 'utf8', cwd: dirname(path), timeout: 20_000 } as const;
  const { stdout, stderr } = spawnSync(
    'redis-server',
    [path, '--port', '0', '--unixsocket', 'socket'],
    options,
  );
  return stderr.trim() || stdout;
}

function ourRefusal(path: string): string | null {
  try {
    parseOptions([path]);
    return null;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return error.message.replace(/\nHint: .*/g, '');
  }
}

/** Whatever the file says, it stays in the foreground, on loopback and inside the test's folder. */
function startReal(path: string): Promise<ServerProcess> {
  const confined = { bind: '127.0.0.1', dir: scratchFolder(), daemonize: 'no', logfile: '', pidfile: '' };
  const options = Object.entries(confined).flatMap(([name, value]) => [`--${name}`, value]);
  return ServerProcess.start('redis-server', [path, ...options]);
}

const ITS_OWN = 'differs from one server to the next';

async function settingsOf(server: ServerProcess) {
  const client = await Client.connect(server);
  const texts = elementsOf(await client.call('CONFIG', 'GET', '*')).map(textOf);
  const pairs = texts.flatMap((name, index) => (index % 2 === 0 ? [[name, texts[index + 1]]] : []));
  const users = elementsOf(await client.call('ACL', 'LIST')).map(textOf);
  return { ...Object.fromEntries(pairs), port: ITS_OWN, dir: ITS_OWN, users };
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

test.each(BAD_FILES)('%j is refused in the words of real Redis', (text) => {
  const path = fileWith(text.replace('no-such', join(scratchFolder(), 'no-such')));
  const [real, ours] = [realRefusal(path), ourRefusal(path)];
  // The few faults that Redis logs come among its other lines.
  if (real.startsWith('***')) expect(ours).toBe(real);
  else expect(real).toContain(`# ${ours}\n`);
});

test('every option refuses a missing, a surplus and a senseless value as real Redis does', () => {
  for (const [spelling, name] of OPTION_NAMES) {
    const isFreeText = OPTIONS[name].takes?.kind === 'text';
    if (name === 'bind') continue;
    for (const values of isFreeText ? ['', 'a b'] : ['a b c d e', '-x-']) {
      const path = fileWith(`${spelling} ${values}`);
      expect(ourRefusal(path), `${spelling} ${values}`).toBe(realRefusal(path));
    }
  }
});

test.each(GOOD_FILES)('%j gives the settings that it gives real Redis', async (text) => {
  const path = fileWith(text);
  const { users, ...settings } = await withServer(startReal(path), settingsOf);
  const expected = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== ITS_OWN));
  const { config, acl } = createRedis(createNodeHost(), {
    directives: parseOptions([path]).directives,
    ownFeatures: [DECLARATIONS],
  });
  const actual = Object.keys(expected).map((name) => [name, config.text(OPTION_NAMES.get(name)!)]);
  expect(Object.fromEntries(actual)).toEqual(expected);
  expect([...acl.users.values()].map((user) => user.describe()).sort()).toEqual(users);
});

test.skipIf(!isReadable(STOCK_FILE))(
  'the stock file loads, and real Redis loads our rewrite of it',
  async () => {
    const path = fileWith(readFileSync(STOCK_FILE, 'utf8').replace(/^dir .*/m, `dir ${scratchFolder()}`));
    const expected = await withServer(startReal(path), settingsOf);
    const changed = await withServer(startServeScript(['--dir', scratchFolder()], path), async (server) => {
      expect(await settingsOf(server)).toEqual(expected);
      const client = await Client.connect(server);
      await client.call('CONFIG', 'SET', 'maxmemory', '3mb', 'save', '5 6 7 8', 'masterauth', 'a "b"\n\xff');
      await client.call('CONFIG', 'SET', 'client-output-buffer-limit', 'pubsub 1 2 3', 'hz', '25');
      await client.call('ACL', 'SETUSER', 'ana', 'on', '>pw', '~a:*', '+get', '(+set ~b)');
      expect(textOf(await client.call('CONFIG', 'REWRITE'))).toBe('OK');
      return settingsOf(server);
    });
    // The default user gains a flag as any file declares it, so only the other is compared.
    const { users, ...reloaded } = await withServer(startReal(path), settingsOf);
    expect({ ...reloaded, users: users[0] }).toEqual({ ...changed, users: changed.users[0] });
  },
);
