import type { Bytes } from '../../base/bytes';
import type { AofState } from '../../persistence/aof/append-only';
import type { Manifest } from '../../persistence/aof/manifest';
import type { Child, ChildOutcome } from '../../persistence/fork/child';
import { PAGE_BYTES, type SharedPages } from '../../persistence/fork/shared-pages';
import { persistenceOf } from '../../persistence/persistence';
import { inPairs } from '../../protocol/encode-reply';
import type { Server } from '../../server/server';
import { isFull } from '../../structures/dict-sizing';
import { type FileState, type SimulatedDisk, USUAL_FSYNC_MICROS } from './simulated-disk';

/** Beyond this many pages, a cell of the picture stands for several. */
const MOST_CELLS = 512;
const BUFFERED_COMMANDS_SHOWN = 3;
const BUFFERED_COMMAND_BYTES_SHOWN = 80;

export interface PagesPicture {
  pageBytes: number;
  total: number;
  copied: number;
  pagesPerCell: number;
  /** Redis's own start-up memory, the bucket arrays, and the keys with their values. */
  areas: { name: 'baseline' | 'buckets' | 'data'; pages: number; copiedByCell: number[] }[];
  /** The cell that the latest write fell on. */
  latest: { area: 'buckets' | 'data'; cell: number; key: Bytes; wasShared: boolean } | null;
}

export interface ChildPicture {
  pid: number;
  /** A child with no `path` sends its RDB to replicas. */
  type: 'rdb' | 'aof';
  path: string | null;
  /** Null while it runs. */
  outcome: ChildOutcome | null;
  /** Until cron has noticed its end, the server behaves as if it still ran. */
  isReaped: boolean;
  keys: number;
  releasedBytes: number;
  totalBytes: number;
  durationMicros: number;
  /** How long the fork itself stopped the parent. */
  forkMicros: number;
  pages: PagesPicture;
}

export interface AofPicture {
  state: AofState;
  policy: 'always' | 'everysec' | 'no';
  /** Its names are relative to `folder`. */
  manifest: Manifest;
  folder: Bytes;
  /** The file that is being appended to. */
  path: string | null;
  /** What is only in the server's memory, and the beginnings of its first commands. */
  bufferedBytes: number;
  buffer: Bytes[];
  isPostponed: boolean;
  delayedFsyncs: number;
  bytes: number;
  baseBytes: number;
  /** The size from which it is rewritten by itself, or null if it never is. */
  rewriteAtBytes: number | null;
  isRewriteScheduled: boolean;
}

export interface PersistencePicture {
  dumpPath: Bytes;
  keys: number;
  changesSinceSave: number;
  secondsSinceSave: number;
  savePoints: { seconds: number; changes: number }[];
  /** The error that writes get, if they do. */
  diskError: Bytes | null;
  aof: AofPicture;
  /** The present child or, if there is none, the latest. */
  child: ChildPicture | null;
  /** Keyspace tables that would be growing now, were it not for the child. */
  heldTables: { db: number; keys: number; buckets: number }[];
}

export interface DiskPicture {
  files: FileState[];
  fsyncMicros: number;
  usualFsyncMicros: number;
  isFull: boolean;
  /** Null while no process runs. */
  persistence: PersistencePicture | null;
}

/** It only looks. A file's bytes come from `disk.read`. */
export function diskPicture(disk: SimulatedDisk, server: Server | null): DiskPicture {
  return {
    files: disk.files(),
    fsyncMicros: disk.fsyncMicros,
    usualFsyncMicros: USUAL_FSYNC_MICROS,
    isFull: disk.isFull,
    persistence: server && persistencePicture(server),
  };
}

function persistencePicture(server: Server): PersistencePicture {
  const { settings, keyspace, snapshots } = server;
  const { forks, diskError } = persistenceOf(server);
  const child = forks.child ?? forks.lastChild;
  return {
    dumpPath: settings.dbfilename,
    keys: keyspace.keyCount,
    changesSinceSave: server.dirty,
    secondsSinceSave: server.unixSeconds - snapshots.savedAt,
    savePoints: inPairs(settings.save).map(([seconds, changes]) => ({ seconds, changes })),
    diskError,
    aof: aofPicture(server),
    child: child && childPicture(child, child !== forks.child),
    heldTables: keyspace.databases
      .filter(({ keys }) => forks.child && keys.target === null && isFull(keys.size - 1, keys.table.size))
      .map(({ id, keys }) => ({ db: id, keys: keys.size, buckets: keys.table.size })),
  };
}

function aofPicture(server: Server): AofPicture {
  const { settings, stats } = server;
  const { state, folder, writer, rewriter, bytes, baseBytes } = persistenceOf(server).aof;
  const percent = settings['auto-aof-rewrite-percentage'];
  const grownBytes = Math.ceil(baseBytes * (1 + percent / 100));
  const firstCommands = writer.buffer
    .slice(0, BUFFERED_COMMANDS_SHOWN)
    .map((text) => text.slice(0, BUFFERED_COMMAND_BYTES_SHOWN));
  return {
    state,
    policy: settings.appendfsync,
    manifest: folder.manifest,
    folder: settings.appenddirname,
    path: writer.path,
    bufferedBytes: writer.bufferedBytes,
    buffer: firstCommands,
    isPostponed: writer.postponedSince !== null,
    delayedFsyncs: stats.delayedFsyncs,
    bytes,
    baseBytes,
    rewriteAtBytes: percent === 0 ? null : Math.max(grownBytes, settings['auto-aof-rewrite-min-size'] + 1),
    isRewriteScheduled: rewriter.isScheduled,
  };
}

function childPicture(child: Child, isReaped: boolean): ChildPicture {
  const { pid, job, outcome, totalKeys, releasedBytes, totalBytes, durationMicros, forkMicros } = child;
  return {
    pid,
    type: job.type,
    path: job.path,
    outcome,
    isReaped,
    keys: totalKeys,
    releasedBytes,
    totalBytes,
    durationMicros,
    forkMicros,
    pages: pagesPicture(child.pages),
  };
}

function pagesPicture(pages: SharedPages): PagesPicture {
  const { isCopied, latest } = pages;
  const pagesPerCell = Math.ceil(isCopied.length / MOST_CELLS);
  const areas = (['baseline', 'buckets', 'data'] as const).map((name) => {
    const { first, count } = pages[name];
    const copiedByCell = new Array<number>(Math.ceil(count / pagesPerCell)).fill(0);
    for (let page = 0; page < count; page++)
      copiedByCell[Math.floor(page / pagesPerCell)] += isCopied[first + page];
    return { name, pages: count, copiedByCell };
  });
  const area = latest !== null && latest.page < pages.data.first ? 'buckets' : 'data';
  return {
    pageBytes: PAGE_BYTES,
    total: isCopied.length,
    copied: pages.copiedCount,
    pagesPerCell,
    areas,
    latest: latest && {
      area,
      cell: Math.floor((latest.page - pages[area].first) / pagesPerCell),
      key: latest.key,
      wasShared: latest.wasShared,
    },
  };
}
