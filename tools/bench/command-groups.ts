import { encodeReply } from '../../src/engine/protocol/encode-reply';
import { Client } from '../oracle/client';
import { startRealRedis } from '../oracle/real-redis';
import type { ServerProcess } from '../oracle/server-process';
import { GROUP_CASES, type GroupCase } from './group-cases';
import { printTable, ratio } from './report';
import { startShippedServer } from './shipped-server';

const SIZES = [100, 100_000];
const MS_PER_CASE = 200;
const LARGEST_BATCH = 512;

/** Pipelines the commands and waits for the end, without parsing replies, so that the client costs little. */
class Pipeline {
  private tail = '';
  private onEnd = (): void => undefined;
  private write: (bytes: string) => void = () => undefined;

  static async open(server: ServerProcess): Promise<Pipeline> {
    const pipeline = new Pipeline();
    const wire = await server.connect({
      onData: (bytes) => pipeline.receive(bytes),
      onClose: () => undefined,
    });
    pipeline.write = (bytes) => wire.write(bytes);
    return pipeline;
  }

  /** Returns the milliseconds that the lines took. */
  async run(lines: readonly string[]): Promise<number> {
    const bytes = [...lines, 'ECHO end-of-batch'].map((line) => encodeReply(line.split(' '), 2)).join('');
    const start = performance.now();
    await new Promise<void>((resolve) => {
      this.onEnd = resolve;
      this.write(bytes);
    });
    return performance.now() - start;
  }

  private receive(bytes: string): void {
    this.tail = (this.tail + bytes.slice(-16)).slice(-16);
    if (this.tail.endsWith('end-of-batch\r\n')) this.onEnd();
  }
}

/** Microseconds for one request. Batches grow until they are long enough to time, and the best counts. */
async function timeCase(pipeline: Pipeline, { commands }: GroupCase, size: number): Promise<number> {
  let best = Infinity;
  let spent = 0;
  let serial = 0;
  for (let batch = 1; spent < MS_PER_CASE;) {
    const lines = Array.from({ length: batch }, () => commands((serial++ * 7919) % size, size)).flat();
    const ms = await pipeline.run(lines);
    spent += ms;
    best = Math.min(best, (ms * 1000) / lines.length);
    if (ms < MS_PER_CASE / 20) batch = Math.min(2 * batch, LARGEST_BATCH);
  }
  return best;
}

async function timeAll(server: ServerProcess, size: number): Promise<number[]> {
  const pipeline = await Pipeline.open(server);
  const client = await Client.connect(server);
  const times: number[] = [];
  let filledBy: GroupCase['fill'] | null = null;
  for (const each of GROUP_CASES) {
    if (each.fill !== filledBy)
      await pipeline.run(['FLUSHALL', ...Array.from({ length: size }, (_, n) => each.fill(n)).flat()]);
    filledBy = each.fill;
    times.push(await timeCase(pipeline, each, size));
    const errors = JSON.stringify(await client.call('INFO', 'errorstats'));
    if (errors.includes('errorstat_')) throw new Error(`${each.name} failed: ${errors}`);
  }
  return times;
}

/** Every command group at two sizes, beside native Redis. Growth is the large size's time over the small one's. */
export async function benchCommandGroups(): Promise<void> {
  const times: number[][] = [];
  for (const start of [startRealRedis, () => startShippedServer(['--save', ''])]) {
    const server = await start();
    try {
      for (const size of SIZES) times.push(await timeAll(server, size));
    } finally {
      await server.stop();
    }
  }
  printTable(
    'Command groups at 100 and 100,000 elements (pipelined, over TCP)',
    ['Commands', 'µs at 100', '× native time', 'µs at 100,000', '× native time', 'Growth', 'Native growth'],
    GROUP_CASES.map(({ name }, index) => {
      const [nativeSmall, nativeLarge, small, large] = times.map((row) => row[index]);
      const figures = [
        small,
        small / nativeSmall,
        large,
        large / nativeLarge,
        large / small,
        nativeLarge / nativeSmall,
      ];
      return [name, ...figures.map(ratio)];
    }),
  );
}
