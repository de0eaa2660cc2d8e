import { Client } from '../oracle/client';
import { REFERENCE_ARGUMENTS, startRealRedis } from '../oracle/real-redis';
import { median, printTable, ratio } from './report';
import { startShippedServer } from './shipped-server';

const KEYS = '1000000';
const ROUNDS = 5;

async function millisecondsOf(client: Client, ...argv: string[]): Promise<number> {
  const start = performance.now();
  const reply = await client.call(...argv);
  if (reply.type === '-') throw new Error(`${argv.join(' ')} failed: ${JSON.stringify(reply)}`);
  return performance.now() - start;
}

async function saveAndLoad(client: Client): Promise<number[]> {
  const saveMs = await millisecondsOf(client, 'SAVE');
  await client.call('FLUSHDB');
  return [saveMs, await millisecondsOf(client, 'DEBUG', 'RELOAD', 'NOSAVE')];
}

/** Both servers write a real file, with its fsync, and take turns so that they meet the same conditions. */
export async function benchSaveAndLoad(): Promise<void> {
  const servers = [await startRealRedis(), await startShippedServer(REFERENCE_ARGUMENTS)];
  const clients = await Promise.all(servers.map((server) => Client.connect(server)));
  const rounds: number[][][] = clients.map(() => []);
  for (const client of clients) await client.call('DEBUG', 'POPULATE', KEYS);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, client] of clients.entries()) rounds[index].push(await saveAndLoad(client));
  }
  for (const server of servers) await server.stop();

  const rows = ['SAVE', 'Load'].map((name, step) => {
    const [native, ours] = rounds.map((times) => median(times.map((round) => round[step])));
    return [name, native.toFixed(0), ours.toFixed(0), ratio(ours / native)];
  });
  printTable(
    `An RDB file of ${KEYS} keys, median of ${ROUNDS}`,
    ['', 'Native ms', 'Rehash ms', 'Ratio'],
    rows,
  );
}
