import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DiskError } from '../../src/engine/base/disk';
import { Client } from '../oracle/client';
import { spellOnOneLine } from '../oracle/notation';
import { scratchFolder } from '../oracle/scratch-folder';
import { withServer } from '../oracle/server';
import type { ServerProcess } from '../oracle/server-process';
import { NodeDisk } from './node-disk';
import { startServeScript } from './serve-script';

async function consoleOf(server: ServerProcess) {
  const client = await Client.connect(server);
  return async (line: string) => spellOnOneLine(await client.call(...line.split(' ')));
}

test.each(['../outside', 'a/../../outside', '.', ''])('the path "%s" is refused', (path) => {
  const parent = scratchFolder();
  mkdirSync(join(parent, 'data'));
  const disk = new NodeDisk(join(parent, 'data'), (work) => work());
  for (const spelling of [path, join(parent, 'outside')]) {
    expect(() => disk.write(spelling, new Uint8Array(1))).toThrow(new DiskError('Permission denied'));
  }
  expect(readdirSync(parent, { recursive: true })).toEqual(['data']);
});

test('a signal saves the data, and a client cannot say where', async () => {
  const options = ['--dir', scratchFolder()];
  await withServer(startServeScript(options), async (server) => {
    const ask = await consoleOf(server);
    expect(await ask('CONFIG SET dbfilename other.rdb')).toContain("can't set protected config");
    expect(await ask('CONFIG SET dir .')).toContain("can't set protected config");
    expect(await ask('CONFIG SET appenddirname other')).toContain("can't set immutable config");
    await ask('SET greeting hello');
    await server.stop('SIGTERM');
  });
  expect(readdirSync(options[1])).toEqual(['dump.rdb']);
  await withServer(startServeScript(options), async (server) => {
    expect(await (await consoleOf(server))('GET greeting')).toBe('"hello"');
  });
});

test('the AOF outlives a killed process and a rewrite, and damage stops the start', async () => {
  const folder = scratchFolder();
  const options = ['--dir', folder, '--appendonly', 'yes'];
  await withServer(startServeScript(options), async (server) => {
    const ask = await consoleOf(server);
    await ask('INCR counter');
    await ask('BGREWRITEAOF');
    await ask('INCR counter');
    await vi.waitFor(async () => expect(await ask('INFO')).toContain('aof_rewrite_in_progress:0'), 20_000);
    await ask('INCR counter');
  });
  await withServer(startServeScript(options), async (server) => {
    expect(await (await consoleOf(server))('GET counter')).toBe('"3"');
  });

  const increment = join(folder, 'appendonlydir', 'appendonly.aof.2.incr.aof');
  writeFileSync(increment, `!${readFileSync(increment, 'latin1')}`);
  await expect(startServeScript(options)).rejects.toThrow(/Cannot start: Bad file format .* \(at byte 0\)/);
});

test('a failed background save bars writes until a save works', () => {
  const folder = scratchFolder();
  return withServer(startServeScript(['--dir', folder]), async (server) => {
    const ask = await consoleOf(server);
    rmSync(folder, { recursive: true });
    await ask('BGSAVE');
    await vi.waitFor(async () => expect(await ask('SET a 1')).toMatch(/^-"MISCONF /), 20_000);
    mkdirSync(folder);
    expect([await ask('SAVE'), await ask('SET a 1')]).toEqual(['+OK', '+OK']);
  });
});
