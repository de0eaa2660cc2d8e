import { World } from '../../src/engine/world/world';
import { Client } from '../oracle/client';
import { startRealRedis } from '../oracle/real-redis';
import { engineCaller } from './in-process';
import { printTable } from './report';

const KEYS = 1_000_000;
const POPULATE = ['DEBUG', 'POPULATE', String(KEYS)];

function heapBytes(): number {
  globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function measure(name: string, execute: (...argv: string[]) => unknown): string[] {
  const before = heapBytes();
  const start = performance.now();
  execute(...POPULATE);
  const ms = performance.now() - start;
  const bytes = heapBytes() - before;
  // Using it once more keeps it alive until it has been weighed.
  execute('DBSIZE');
  return [name, ms.toFixed(0), (bytes / KEYS).toFixed(0)];
}

async function measureNative(): Promise<string[]> {
  const server = await startRealRedis();
  const client = await Client.connect(server);
  const usedMemory = async (): Promise<number> =>
    Number(/used_memory:(\d+)/.exec(JSON.stringify(await client.call('INFO', 'memory')))![1]);
  const before = await usedMemory();
  const start = performance.now();
  await client.call(...POPULATE);
  const ms = performance.now() - start;
  const bytes = (await usedMemory()) - before;
  await server.stop();
  return ['Native Redis', ms.toFixed(0), (bytes / KEYS).toFixed(0)];
}

function worldCaller(): (...argv: string[]) => unknown {
  const world = new World({ seed: 1 });
  return (...argv) => world.perform({ kind: 'command', argv });
}

export async function benchMillionKeys(): Promise<void> {
  printTable(
    POPULATE.join(' '),
    ['', 'ms', 'Bytes a key'],
    [
      await measureNative(),
      measure('Rehash', engineCaller()),
      measure('Rehash with the probe, as in the page', worldCaller()),
    ],
  );
}
