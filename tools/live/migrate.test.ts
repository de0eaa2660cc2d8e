import { afterAll, beforeAll, expect, test } from 'vitest';
import { Client } from '../oracle/client';
import { spellOnOneLine } from '../oracle/notation';
import { REFERENCE_ARGUMENTS, startRealRedis } from '../oracle/real-redis';
import type { ServerProcess } from '../oracle/server-process';
import { LOOPBACK } from '../serve/options';
import { startServeScript } from '../serve/serve-script';

let ours: ServerProcess;
let real: ServerProcess;
let target: ServerProcess;

beforeAll(async () => {
  ours = await startServeScript(REFERENCE_ARGUMENTS);
  [real, target] = [await startRealRedis(), await startRealRedis()];
});
afterAll(() => Promise.all([ours, real, target].map((server) => server.stop())));

/** `here` is the source and `there` the target. */
const LINES = `
  there FLUSHALL · here SET a 1 EX 1000 · here RPUSH b x y · here HSET c f v · here SET d 4 · there SET d old
  here MIGRATE TARGET a 0 9000 · here EXISTS a · there PERSIST a · here MIGRATE TARGET a 0 9000
  here MIGRATE TARGET b 3 9000 COPY · here EXISTS b · here MIGRATE TARGET b 99 9000 · here EXISTS b
  here MIGRATE TARGET  0 9000 KEYS c d none · here EXISTS c d · here MIGRATE TARGET d 0 9000 REPLACE
  here MIGRATE TARGET b 0 9000 AUTH wrong · here EXISTS b · there DEBUG DIGEST
  there CLIENT KILL TYPE normal · here MIGRATE TARGET b 5 9000 COPY · there CLIENT PAUSE 60000 WRITE
  here MIGRATE TARGET b 6 200 · here EXISTS b · there CLIENT UNPAUSE
`
  .trim()
  .split(/\s*[·\n]\s*/);

async function transcriptFrom(source: ServerProcess): Promise<string[]> {
  const clients = { here: await Client.connect(source), there: await Client.connect(target) };
  const replies: string[] = [];
  for (const line of LINES) {
    const [place, ...argv] = line.replace('TARGET', `${LOOPBACK} ${target.port}`).split(' ');
    const reply = await clients[place as keyof typeof clients].call(...argv);
    replies.push(`${line} → ${spellOnOneLine(reply)}`);
  }
  for (const client of Object.values(clients)) client.close();
  return replies;
}

test('MIGRATE to a real Redis answers and moves keys as it does from one', async () => {
  const expected = await transcriptFrom(real);
  expect(expected.join('\n')).toContain('IOERR error or timeout reading');
  expect(await transcriptFrom(ours)).toEqual(expected);
});

test('no other client is served while MIGRATE waits', async () => {
  const [mover, other, there] = await Promise.all(
    [ours, ours, target].map((server) => Client.connect(server)),
  );
  await mover.call('SET', 'held', '1');
  await there.call('CLIENT', 'PAUSE', '60000', 'WRITE');
  mover.send(['MIGRATE', LOOPBACK, String(target.port), 'held', '0', '60000']);
  const targetState = async (): Promise<string> => spellOnOneLine(await there.call('CLIENT', 'LIST'));
  await expect.poll(targetState, { timeout: 30_000 }).toMatch(/flags=b .*cmd=restore/);

  // Had this been served at once, it would have found the key.
  const answer = other.call('EXISTS', 'held');
  await ours.wait(200);
  await there.call('CLIENT', 'UNPAUSE');
  expect([await mover.receive(), await answer].map((reply) => spellOnOneLine(reply!))).toEqual(['+OK', ':0']);
});
