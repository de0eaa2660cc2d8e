import { FILE_LIMITS } from '../engine/base/file-limits';
import { Random } from '../engine/base/random';
import { WorkCounter } from '../engine/base/work';
import '../engine/extras';
import { saveAsCommands } from '../engine/persistence/aof/base';
import { chooseFiles, HEAD_BYTES } from '../engine/persistence/import/choose-files';
import { type Fault, ImportFault } from '../engine/persistence/import/findings';
import { type LoadedParts, loadParts } from '../engine/persistence/import/load-parts';
import { saveRdb } from '../engine/persistence/rdb/save';
import { createRedis } from '../engine/redis';
import type { Server } from '../engine/server/server';
import { EPOCH_MICROS } from '../engine/world/clock';
import type { Dataset } from '../engine/world/dataset';
import type { World } from '../engine/world/world';

export type RedisFormat = 'rdb' | 'aof';

export interface ImportOptions {
  /** The real time, by which the file's deadlines were set. */
  nowMs: number;
  dropsUnfinishedTail: boolean;
}

export interface ImportReport extends Omit<LoadedParts, 'isPlainRdb'> {
  /** Of the manifest, or of the only file. */
  name: string;
  /** Of each database that has any. */
  keyCounts: { db: number; keys: number }[];
  expiredKeys: number;
  /** Whether it is one part of a multi-part AOF, without the others. */
  isLonePart: boolean;
  unusedFiles: string[];
}

export type ImportResult = { data: Dataset; report: ImportReport } | { fault: Fault };

const PART_OF_AN_AOF = /\.\d+\.(base\.(rdb|aof)|incr\.aof)$/;
const PROGRESS_STEPS = 100;

/**
 * The data of the node that is shown, for a real Redis, or null while it is down. A world's clock is not the real one, so each deadline is
 * moved to leave its key the TTL that it has here. Otherwise real Redis would drop all those keys as it loads.
 */
export function redisFile(world: World, format: RedisFormat, nowMs: number): Blob | null {
  if (world.network?.shownNode.process === null) return null;
  const bytes = world.look((server) => {
    const shiftMs = nowMs - Math.floor(server.host.nowMicros() / 1000);
    return format === 'rdb' ? saveRdb(server, 'dump', shiftMs) : saveAsCommands(server, shiftMs);
  });
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' });
}

/** Turns a dump, or an AOF in any of its forms, into the base of a world whose clock stands at the real time. */
export async function importFiles(
  files: readonly File[],
  options: ImportOptions,
  onProgress: (share: number) => void,
): Promise<ImportResult> {
  try {
    return await convert(files, options, onProgress);
  } catch (error) {
    if (error instanceof ImportFault) return { fault: error.fault };
    throw error;
  }
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function convert(
  files: readonly File[],
  { nowMs, dropsUnfinishedTail }: ImportOptions,
  onProgress: (share: number) => void,
): Promise<ImportResult> {
  const offered = await Promise.all(
    files.map(async (file) => ({
      file,
      name: file.name,
      size: file.size,
      head: await bytesOf(file.slice(0, HEAD_BYTES)),
    })),
  );
  const { parts: chosen, manifest } = chooseFiles(offered);
  const parts = await Promise.all(
    chosen.map(async ({ name, file }) => ({ name, bytes: await bytesOf(file) })),
  );

  const nowMicros = Math.max(nowMs * 1000, EPOCH_MICROS);
  const capacityBytes = FILE_LIMITS.dataBytes;
  const server = createRedis({
    nowMicros: () => nowMicros,
    random: new Random(1),
    work: new WorkCounter(),
    capacityBytes,
  });
  const totalBytes = parts.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const { isPlainRdb, ...loaded } = loadParts(server, parts, {
    dropsUnfinishedTail,
    onProgress: inSteps(totalBytes, onProgress),
  });

  const { name } = manifest ?? chosen[0];
  // The user's own bytes give real Redis's order of keys, and are what the Disk view then explains.
  const rdb = isPlainRdb ? parts[0].bytes : saveRdb(server);
  const counts = countKeys(server, nowMicros / 1000);
  const db = counts.keyCounts[0]?.db ?? 0;
  return {
    data: { rdb, config: [], elapsedMicros: nowMicros - EPOCH_MICROS, db, capacityBytes },
    report: {
      ...loaded,
      ...counts,
      name,
      isLonePart: manifest === null && PART_OF_AN_AOF.test(name),
      unusedFiles: offered
        .filter((file) => file !== manifest && !chosen.includes(file))
        .map((file) => file.name),
    },
  };
}

/** A message to the page for every key would take longer than loading it. */
function inSteps(totalBytes: number, onProgress: (share: number) => void): (bytes: number) => void {
  let nextBytes = 0;
  return (bytes) => {
    if (bytes < nextBytes) return;
    nextBytes = bytes + totalBytes / PROGRESS_STEPS;
    onProgress(bytes / totalBytes);
  };
}

/** As they will be once the world has loaded them, which drops those whose time has passed. */
function countKeys({ keyspace }: Server, nowMs: number): Pick<ImportReport, 'keyCounts' | 'expiredKeys'> {
  let expiredKeys = 0;
  const keyCounts = keyspace.databases.map(({ id, keys, expires }) => {
    let expired = 0;
    expires.forEach(({ value }) => void (value < nowMs && expired++));
    expiredKeys += expired;
    return { db: id, keys: keys.size - expired };
  });
  return { keyCounts: keyCounts.filter(({ keys }) => keys > 0), expiredKeys };
}
