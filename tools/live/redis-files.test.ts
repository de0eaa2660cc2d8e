import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { digestOfDataset } from '../../src/engine/persistence/digest';
import { startFrom } from '../../src/engine/world/dataset';
import { World } from '../../src/engine/world/world';
import { importFiles, redisFile } from '../../src/worker/redis-files';
import { Client } from '../oracle/client';
import { EVERY_ENCODING } from '../oracle/every-encoding';
import { startRealRedis } from '../oracle/real-redis';
import { scratchFolder } from '../oracle/scratch-folder';
import { withServer } from '../oracle/server';
import { textOf } from '../oracle/wire-reply';

const COMMANDS = [...EVERY_ENCODING, ['SET', 'session', 'token', 'EX', '5000']];

function onRealRedis<Result>(options: string[], use: (client: Client) => Promise<Result>) {
  return withServer(startRealRedis(options), async (server) => use(await Client.connect(server)));
}

test.each([
  ['rdb', 'dump.rdb', []],
  ['aof', 'appendonly.aof', ['--appendonly', 'yes']],
] as const)(
  'real Redis starts from the downloaded %s, with keys that have a TTL',
  async (format, name, options) => {
    const world = new World({ seed: 1 });
    for (const argv of COMMANDS) world.perform({ kind: 'command', argv });
    const folder = scratchFolder();
    writeFileSync(join(folder, name), Buffer.from(await redisFile(world, format, Date.now())!.arrayBuffer()));
    await onRealRedis(['--dir', folder, ...options], async (client) => {
      expect(textOf(await client.call('DEBUG', 'DIGEST'))).toBe(digestOfDataset(world.server.keyspace));
    });
  },
);

test.each([
  ['dump', 'SAVE', '', []],
  ['AOF with an RDB base', 'BGREWRITEAOF', 'appendonlydir', ['--appendonly', 'yes']],
  [
    'AOF of commands',
    'BGREWRITEAOF',
    'appendonlydir',
    ['--appendonly', 'yes', '--aof-use-rdb-preamble', 'no'],
  ],
])("real Redis's %s opens with its digest", async (_, command, subfolder, options) => {
  const root = scratchFolder();
  const digest = await onRealRedis(['--dir', root, '--appendfsync', 'always', ...options], async (client) => {
    for (const argv of [...COMMANDS, [command]]) await client.call(...argv);
    await vi.waitFor(
      async () => expect(textOf(await client.call('INFO'))).not.toContain('in_progress:1'),
      20_000,
    );
    if (options.length > 0) await client.call('INCR', 'after-the-rewrite');
    return textOf(await client.call('DEBUG', 'DIGEST'));
  });
  const folder = join(root, subfolder);
  const files = readdirSync(folder).map((name) => new File([readFileSync(join(folder, name))], name));
  const result = await importFiles(files, { nowMs: Date.now(), dropsUnfinishedTail: false }, () => {});
  if ('fault' in result) throw new Error(JSON.stringify(result.fault));
  const world = new World({ seed: 1, base: (simulation) => startFrom(simulation, result.data) });
  expect(digestOfDataset(world.server.keyspace)).toBe(digest);
});
