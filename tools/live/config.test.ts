import { expect, test } from 'vitest';
import { OPTION_NAMES, OPTIONS } from '../../src/engine/server/config/config';
import { Client } from '../oracle/client';
import { EngineServer } from '../oracle/engine-server';
import { startRealRedis } from '../oracle/real-redis';
import { withServer } from '../oracle/server';
import { elementsOf, textOf } from '../oracle/wire-reply';

const NUMBERS = '0 1 -1 7 +7 007 101 501 65536 2147483648 4294967296 9223372036854775807 9223372036854775808';
const WORDS = 'yes NO nonsense 1kb 3GB 1.5 50% 101% 0% -5% a/b a_b always allkeys-lfu warning KEA';
const VALUES = [
  ...`${NUMBERS} ${WORDS}`.split(' '),
  ...['', ' ', '1 2', '0 1', '1  2 0', '1 2 3', '1 2 3000', '50.0 99.99 1e1', 'now SAVE', 'save nosave'],
  ...['{title}', '{port} {{', '{nonsense}', '{', 'pubsub 1mb 2kb 3', 'x'.repeat(256)],
];

/** The test's server is started with these. */
const SET_AT_START = ['bind', 'port', 'dir'];
/** A new value would lock the test out or, in real Redis, act on the machine or depend on it. */
const LEFT_ALONE = /^(requirepass|maxclients|maxmemory-clients|oom-score-adj|watchdog-period)$/;

async function withBoth(use: (real: Client, ours: Client) => Promise<void>) {
  await withServer(startRealRedis(), async (server) =>
    use(await Client.connect(server), await Client.connect(new EngineServer())),
  );
}

async function readOptions(client: Client, ...patterns: string[]) {
  const texts = elementsOf(await client.call('CONFIG', 'GET', ...patterns)).map(textOf);
  return new Map(texts.flatMap((name, index) => (index % 2 === 0 ? [[name!, texts[index + 1]!]] : [])));
}

async function attempt(client: Client, name: string, value: string) {
  const before = (await readOptions(client, name)).get(name)!;
  const reply = textOf(await client.call('CONFIG', 'SET', name, value));
  const after = reply === 'OK' ? (await readOptions(client, name)).get(name) : null;
  await client.call('CONFIG', 'SET', name, before);
  return `${name} "${value}": ${reply}, ${after}`;
}

test('the names and defaults are those of real Redis', () =>
  withBoth(async (...clients) => {
    for (const patterns of [['*'], [...OPTION_NAMES.keys()]]) {
      const [real, ours] = await Promise.all(clients.map((client) => readOptions(client, ...patterns)));
      for (const name of SET_AT_START) expect(real.delete(name) && ours.delete(name)).toBe(true);
      expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(real));
    }
  }));

test('every option takes, refuses and shows values as in real Redis', () =>
  withBoth(async (real, ours) => {
    const differences: string[] = [];
    for (const [spelling, name] of OPTION_NAMES) {
      const { needs, fixedOnceStarted, immutable } = OPTIONS[name];
      // Real Redis would open files and sockets for these.
      if (LEFT_ALONE.test(name) || fixedOnceStarted || (needs !== undefined && !immutable)) continue;
      for (const value of VALUES) {
        const [expected, actual] = [
          await attempt(real, spelling, value),
          await attempt(ours, spelling, value),
        ];
        if (actual !== expected) differences.push(`${expected} | ours: ${actual}`);
      }
    }
    expect(differences).toEqual([]);
  }));

test('maxmemory-clients takes bytes or a percentage', () =>
  withBoth(async (real, ours) => {
    for (const value of ['1gb', '50%', '0%', '101%', '-5%', '-1', '%', '18446744073709551615', 'x']) {
      expect(await attempt(ours, 'maxmemory-clients', value)).toBe(
        await attempt(real, 'maxmemory-clients', value),
      );
    }
  }));

test("INFO's fields are real Redis's, in its order", () =>
  withBoth(async (...clients) => {
    const [real, ours] = await Promise.all(
      clients.map(async (client) => {
        await client.call('SET', 'k', 'v');
        return textOf(await client.call('INFO', 'everything'))!.match(/^[^:\r\n]+/gm)!;
      }),
    );
    expect(ours).toEqual(real.filter((name) => ours.includes(name)));
    expect(ours.length).toBeGreaterThan(120);
  }));
