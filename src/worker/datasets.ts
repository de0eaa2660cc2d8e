import type { Dataset } from '../engine/world/dataset';
import type { WorldStatus } from '../engine/world/outcome';
import { isClockRun, World } from '../engine/world/world';
import type { ImportOptions, ImportResult, RedisFormat } from './redis-files';
import { placeOf, placeWorld, type WorldId, worldOf } from './worlds';

/** A point in a log, and the digest of the data there. */
export interface Checkpoint {
  /** How many entries came before it, apart from a last run of the clock, which may go on. */
  length: number;
  /** How far that run had come, if there was one. */
  untilMicros: number | null;
  digest: string;
}

export interface Snapshot {
  checkpoint: Checkpoint;
  data: Dataset;
}

export interface Weight {
  dataBytes: number;
  /** Roughly how long a replay takes here. */
  replayMs: number;
  /** Whether a client is in a transaction, blocked or subscribed, or the world has a network, which an RDB cannot hold. */
  isMidExchange: boolean;
  hasSeveralNodes: boolean;
}

export const datasetCalls = {
  /** Replaces the world of this id with one that starts from a dataset, or empty. */
  async open(id: WorldId, seed: number, base: Dataset | null): Promise<WorldStatus> {
    // A base can hold every type, whose pictures come with the extras.
    if (base) await import('../engine/extras');
    const { startFrom } = await import('../engine/world/dataset');
    const world = new World({
      seed,
      capacityBytes: base?.capacityBytes,
      base: base ? (simulation) => startFrom(simulation, base) : undefined,
    });
    placeWorld(id, world);
    return world.status();
  },

  /** Of the present, even while the timeline visits the past. */
  async snapshot(id: WorldId): Promise<Snapshot> {
    const { datasetOf, digestOf } = await import('../engine/world/dataset');
    const { world, setupLength } = placeOf(id);
    const last = world.log.at(-1);
    const untilMicros = isClockRun(last) ? last.elapsedMicros : null;
    const length = world.log.length - setupLength - (untilMicros === null ? 0 : 1);
    const data = datasetOf(world);
    const digest = digestOf(data) + (world.network?.deployment.digest ?? '');
    return { checkpoint: { length, untilMicros, digest }, data };
  },

  async redisFile(id: WorldId, format: RedisFormat, nowMs: number): Promise<Blob | null> {
    return (await import('./redis-files')).redisFile(worldOf(id), format, nowMs);
  },

  /** It touches no world, so the page gives it a worker of its own, which it can end at any time. */
  async importFiles(
    files: File[],
    options: ImportOptions,
    onProgress: (share: number) => void,
  ): Promise<ImportResult> {
    return (await import('./redis-files')).importFiles(files, options, onProgress);
  },

  weigh(id: WorldId): Weight {
    const { world, replayMs } = placeOf(id);
    const { keyspace, clients } = world.server;
    const isMidExchange =
      world.network !== null ||
      [...clients.values()].some(
        (client) =>
          client.transaction !== null ||
          client.watches.length > 0 ||
          client.isWaiting ||
          client.subscriptionCount > 0,
      );
    return {
      dataBytes: keyspace.memory.dataBytes,
      replayMs,
      isMidExchange,
      hasSeveralNodes: (world.network?.nodes.length ?? 1) > 1,
    };
  },
};
