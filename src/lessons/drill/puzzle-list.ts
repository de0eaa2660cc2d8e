import type { LessonId } from '../study-paths';

/** Each generator, and the lesson that teaches it. Apart from their code, which only the worker loads. */
export const PUZZLE_LESSONS = {
  listElement: 'lists',
  setAlgebra: 'sets',
  tiedRank: 'sorted-sets',
  bitmapLength: 'bitmaps',
  pendingEntries: 'streams',
  stringEncoding: 'objects-and-sds',
  collectionEncoding: 'intset-and-thresholds',
  chainWalk: 'hash-table',
  bucketAfterRehash: 'incremental-rehash',
  sizeAfterCron: 'incremental-rehash',
  nextCursor: 'scan-cursor',
  searchPath: 'skiplist',
  remainingTtl: 'lazy-expiry',
  evictedKey: 'approximate-lru',
  backgroundFrees: 'big-keys',
  execReply: 'multi-exec',
  watchedExec: 'watch',
  blockedPop: 'queues',
  replyBytes: 'resp',
  keysAfterRestart: 'rdb',
  counterAfterCrash: 'aof',
  resyncAnswer: 'replication',
  promotedReplica: 'sentinel',
  failoverReach: 'sentinel',
  clusterReply: 'cluster-resharding',
  bloomCandidates: 'cache-penetration',
  jitteredMisses: 'cache-avalanche',
  lockHolder: 'safe-unlock',
} satisfies Record<string, LessonId>;

export type PuzzleName = keyof typeof PUZZLE_LESSONS;

export const PUZZLE_NAMES = Object.keys(PUZZLE_LESSONS) as PuzzleName[];
