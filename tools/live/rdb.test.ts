import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadRdb } from '../../src/engine/persistence/rdb/load';
import { saveRdb } from '../../src/engine/persistence/rdb/save';
import { Client } from '../oracle/client';
import { EngineServer } from '../oracle/engine-server';
import { EVERY_ENCODING } from '../oracle/every-encoding';
import { startRealRedis } from '../oracle/real-redis';
import { withServer } from '../oracle/server';
import { elementsOf, textOf, type WireReply } from '../oracle/wire-reply';

const textsOf = (reply: WireReply) => elementsOf(reply).map((element) => textOf(element)!);

async function withBoth(use: (real: Client, ours: Client, engine: EngineServer) => Promise<void>) {
  await withServer(startRealRedis(), async (server) => {
    const engine = new EngineServer();
    const clients = [await Client.connect(server), await Client.connect(engine)] as const;
    for (const client of clients) await client.call('DEBUG', 'PAUSE-CRON', '1');
    await use(...clients, engine);
  });
}

async function fill(client: Client) {
  for (const argv of EVERY_ENCODING) expect((await client.call(...argv)).type, argv[1]).not.toBe('-');
}

/** The order of the keys, and for each its encoding, deadline and payload, which shows its elements' order. */
async function describeData(client: Client) {
  const keys = textsOf(await client.call('KEYS', '*'));
  const lines: unknown[] = [await client.call('DEBUG', 'DIGEST')];
  for (const key of keys) {
    lines.push(key, await client.call('OBJECT', 'ENCODING', key), await client.call('PEXPIRETIME', key));
    lines.push(await client.call('DEBUG', 'DIGEST-VALUE', key), await client.call('DUMP', key));
    lines.push(textOf(await client.call('DEBUG', 'OBJECT', key))!.replace(/at:\w+| lru\w*:\d+/g, ''));
  }
  return lines;
}

async function rdbPath(real: Client) {
  return join(textsOf(await real.call('CONFIG', 'GET', 'dir'))[1], 'dump.rdb');
}

// Whether a stream's clocks are equal depends on when it was filled, so each test fills only one server.

test.each(['real', 'ours'])('payloads from %s are restored alike by both', (source) =>
  withBoth(async (real, ours) => {
    const from = source === 'real' ? real : ours;
    await fill(from);
    await real.call('SWAPDB', '0', '1');
    await ours.call('SWAPDB', '0', '1');
    await from.call('SELECT', '1');
    const payloads = new Map<string, string[]>();
    for (const key of textsOf(await from.call('KEYS', '*'))) {
      await from.call('PERSIST', key);
      const digest = textsOf(await from.call('DEBUG', 'DIGEST-VALUE', key));
      payloads.set(key, [textOf(await from.call('DUMP', key))!, ...digest]);
    }
    await from.call('FLUSHDB');
    await from.call('SELECT', '0');

    for (const [key, [payload, digest]] of payloads) {
      for (const client of [real, ours]) {
        expect(textOf(await client.call('RESTORE', key, '0', payload)), key).toBe('OK');
        expect(textsOf(await client.call('DEBUG', 'DIGEST-VALUE', key)), key).toEqual([digest]);
      }
    }
    expect(await describeData(ours)).toEqual(await describeData(real));
  }),
);

test('redis-check-rdb accepts our file, and real Redis loads it as we do', () =>
  withBoth(async (real, ours, engine) => {
    await fill(ours);
    const digest = await ours.call('DEBUG', 'DIGEST');
    const path = await rdbPath(real);
    writeFileSync(path, saveRdb(engine.redis));
    expect(execFileSync('redis-check-rdb', [path], { encoding: 'utf8' })).toContain('RDB looks OK');

    await real.call('DEBUG', 'RELOAD', 'NOSAVE');
    await ours.call('DEBUG', 'RELOAD');
    expect(await real.call('DEBUG', 'DIGEST')).toEqual(digest);
    expect(await describeData(ours)).toEqual(await describeData(real));
  }));

test("we load real Redis's file as it does, under any limits", () =>
  withBoth(async (real, ours, engine) => {
    await fill(real);
    await real.call('SAVE');
    const file = readFileSync(await rdbPath(real));
    for (const limit of ['128', '0', '3', '1000']) {
      for (const name of ['hash-max-listpack', 'zset-max-listpack', 'set-max-intset']) {
        for (const client of [real, ours]) await client.call('CONFIG', 'SET', `${name}-entries`, limit);
      }
      await real.call('DEBUG', 'RELOAD', 'NOSAVE');
      loadRdb(engine.redis, file);
      expect(await describeData(ours), limit).toEqual(await describeData(real));
    }
  }));
