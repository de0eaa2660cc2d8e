import { loopLab } from '../../src/engine/labs/loop/lab';
import type { LoopPicture } from '../../src/engine/labs/loop/picture';
import type { Settings } from '../../src/engine/labs/loop/settings';
import { Client } from '../oracle/client';
import { startRealRedis } from '../oracle/real-redis';
import { requestsPerSecond } from './redis-benchmark';
import { median, printTable, ratio } from './report';

const ROUNDS = 5;
const MEMBERS_PER_SADD = 1000;
/** About what redis-benchmark sees on loopback. */
const LOOPBACK_ROUND_TRIP_MS = 0.02;
const SIZES = [20_000, 100_000, 300_000, 1_000_000];
const PIPELINES = [1, 10, 100];
const CLIENTS = [1, 50];
/** redis-benchmark pads its random numbers to twelve digits. */
const paddedKey = (number: number): string => `key:${String(number).padStart(12, '0')}`;

function modelled(changes: Partial<Settings>): NonNullable<LoopPicture['shown']> {
  const lab = loopLab.create(1);
  lab.apply({ kind: 'run', changes });
  return lab.picture().shown!;
}

/** All that the main thread does for one command: accept, read, execute and write. */
function modelledMicros(changes: Partial<Settings>): number {
  const { phases } = modelled({ ...changes, clients: 1, pauseMs: 1000 }).trace;
  return phases
    .filter(({ client }) => client === 'guest')
    .reduce((sum, { start, end }) => sum + end - start, 0);
}

/** The main thread's CPU time, which other programs on the machine do not add to as they do to the clock's. */
async function cpuMicros(client: Client, work: () => Promise<unknown>): Promise<number> {
  const used = async (): Promise<number> => {
    const info = JSON.stringify(await client.call('INFO', 'cpu'));
    return [...info.matchAll(/_main_thread:([\d.]+)/g)].reduce(
      (sum, [, seconds]) => sum + Number(seconds) * 1e6,
      0,
    );
  };
  const before = await used();
  await work();
  return (await used()) - before;
}

async function medianOf(measure: () => Promise<number>): Promise<number> {
  const results: number[] = [];
  for (let round = 0; round < ROUNDS; round++) results.push(await measure());
  return median(results);
}

async function addInBatches(
  client: Client,
  command: string[],
  count: number,
  item: (number: number) => string[],
): Promise<void> {
  for (let first = 0; first < count; first += MEMBERS_PER_SADD) {
    await client.call(
      ...command,
      ...Array.from({ length: MEMBERS_PER_SADD }, (_, index) => item(first + index)).flat(),
    );
  }
}

function row(name: string, real: number, model: number): string[] {
  const format = (micros: number): string =>
    micros < 1000 ? `${micros.toFixed(2)} µs` : `${(micros / 1000).toFixed(1)} ms`;
  return [name, format(real), format(model), ratio(model / real)];
}

async function slowCommands(client: Client, size: number): Promise<string[][]> {
  const count = size.toLocaleString('en');
  await client.call('FLUSHALL');
  await client.call('DEBUG', 'POPULATE', String(size), 'key', '16');
  const keys = await medianOf(() => cpuMicros(client, () => client.call('KEYS', 'key:7777*')));
  const all = await medianOf(() => cpuMicros(client, () => client.call('KEYS', '*')));
  const del = await medianOf(async () => {
    await addInBatches(client, ['SADD', 'big'], size, (number) => [`member:${number}`]);
    return cpuMicros(client, () => client.call('DEL', 'big'));
  });
  return [
    row(
      `\`KEYS key:7777*\`, ${count} keys`,
      keys,
      modelledMicros({ keys: size, guestCommands: 'KEYS key:7777*' }),
    ),
    row(`\`KEYS *\`, ${count} keys`, all, modelledMicros({ keys: size, guestCommands: 'KEYS *' })),
    row(`\`DEL\`, a set of ${count}`, del, modelledMicros({ bigMembers: size, guestCommands: 'DEL big' })),
  ];
}

async function pipelines(client: Client, port: number, keys: number): Promise<string[][]> {
  await client.call('FLUSHALL');
  await addInBatches(client, ['MSET'], keys, (number) => [paddedKey(number), 'x'.repeat(16)]);
  const rows: string[][] = [];
  for (const clients of CLIENTS) {
    for (const pipeline of PIPELINES) {
      const requests = pipeline === 1 ? 20_000 : 100_000;
      const load = { argv: ['GET', 'key:__rand_int__'], requests, pipeline, keyRange: keys, clients };
      const real = await medianOf(() => cpuMicros(client, () => requestsPerSecond(port, load)));
      const { summary } = modelled({ keys, clients, pipeline, roundTripMs: LOOPBACK_ROUND_TRIP_MS });
      const model = (summary.busyShare * summary.endedAt) / summary.commandsExecuted;
      rows.push(
        row(
          `\`GET\`, ${keys.toLocaleString('en')} keys, ${clients} × depth ${pipeline}`,
          real / requests,
          model,
        ),
      );
    }
  }
  return rows;
}

export async function benchEventLoop(): Promise<void> {
  const server = await startRealRedis();
  try {
    const client = await Client.connect(server);
    const rows: string[][] = [];
    for (const size of SIZES) rows.push(...(await slowCommands(client, size)));
    for (const keys of [1000, 100_000]) rows.push(...(await pipelines(client, server.port, keys)));
    printTable("The main thread's time for one command", ['', 'Real Redis', 'Model', 'Ratio'], rows);
  } finally {
    await server.stop();
  }
}
