/** The most asked topic first: an estimate from published interview questions. A lesson not named comes last. */
export const MOST_ASKED = [
  'why-fast',
  'cache-penetration',
  'cache-breakdown',
  'cache-avalanche',
  'cache-consistency',
  'setnx-lock',
  'safe-unlock',
  'rdb',
  'aof',
  'use-cases',
  'lazy-expiry',
  'active-expiry',
  'eviction-policies',
  'replication',
  'sentinel',
  'cluster-slots',
  'strings',
  'hashes',
  'sorted-sets',
  'skiplist',
  'choosing-persistence',
  'double-delete',
  'lock-watchdog',
  'redlock',
  'event-loop',
  'multi-exec',
  'keys-vs-scan',
  'cache-aside',
  'io-threads',
  'aof-rewrite',
  'lists',
  'sets',
  'watch',
  'approximate-lru',
  'big-keys',
  'objects-and-sds',
  'hash-table',
  'incremental-rehash',
  'split-brain',
  'replica-lag',
  'redis-vs-memcached',
  'pipelining',
  'queues',
  'zookeeper-lock',
  'concurrent-writes',
  'choosing-topology',
  'cluster-resharding',
  'listpack-and-ziplist',
  'scan-cursor',
  'intset-and-thresholds',
  'quicklist',
  'hyperloglog',
  'bitmaps',
  'lua',
  'pubsub',
  'streams',
  'timeouts',
  'lfu',
  'geo',
  'resp',
  'redis-conf',
  'virtual-memory',
] as const;

export type LessonId = (typeof MOST_ASKED)[number];

interface Timed {
  id: string;
  minutes: number;
}

const SHORT_PATH_MINUTES = 120;
const DAYS = 7;

export function minutesOf(lessons: readonly Timed[]): number {
  return lessons.reduce((sum, { minutes }) => sum + minutes, 0);
}

export function mostAskedFirst<Lesson extends Timed>(lessons: readonly Lesson[]): Lesson[] {
  const ranked = MOST_ASKED.flatMap((id) => lessons.filter((lesson) => lesson.id === id));
  return [...new Set([...ranked, ...lessons])];
}

/** As many of the most asked lessons as fit. */
export function twoHourPath<Lesson extends Timed>(lessons: readonly Lesson[]): Lesson[] {
  const ranked = mostAskedFirst(lessons);
  return ranked.filter((_, index) => minutesOf(ranked.slice(0, index + 1)) <= SHORT_PATH_MINUTES);
}

/** Every lesson, in days of about the same length. A lesson goes to the day that its middle falls in. */
export function sevenDayPath<Lesson extends Timed>(lessons: readonly Lesson[]): Lesson[][] {
  const ranked = mostAskedFirst(lessons);
  const minutesPerDay = minutesOf(ranked) / DAYS;
  const dayOf = (index: number): number =>
    Math.floor((minutesOf(ranked.slice(0, index)) + ranked[index].minutes / 2) / minutesPerDay);
  return Array.from({ length: DAYS }, (_, day) => ranked.filter((_, index) => dayOf(index) === day));
}
