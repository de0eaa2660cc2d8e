export interface Chapter {
  /** The name of its folder. */
  id: string;
  title: { en: string; zh: string };
  /** The reading order. A lesson that is not named here comes last. */
  order: string[];
}

export const CHAPTERS: Chapter[] = [
  {
    id: 'data-types',
    title: { en: 'Data types', zh: '数据类型' },
    order: [
      'strings',
      'hashes',
      'lists',
      'sets',
      'sorted-sets',
      'bitmaps',
      'hyperloglog',
      'geo',
      'streams',
      'use-cases',
    ],
  },
  {
    id: 'under-the-hood',
    title: { en: 'Under the hood', zh: '底层实现' },
    order: [
      'objects-and-sds',
      'hash-table',
      'incremental-rehash',
      'keys-vs-scan',
      'scan-cursor',
      'skiplist',
      'listpack-and-ziplist',
      'quicklist',
      'intset-and-thresholds',
    ],
  },
  {
    id: 'expiry-and-memory',
    title: { en: 'Expiry and memory', zh: '过期与内存' },
    order: [
      'lazy-expiry',
      'active-expiry',
      'eviction-policies',
      'approximate-lru',
      'lfu',
      'big-keys',
      'virtual-memory',
    ],
  },
  {
    id: 'transactions-and-messaging',
    title: { en: 'Transactions and messaging', zh: '事务与消息' },
    order: ['multi-exec', 'watch', 'lua', 'queues', 'pubsub'],
  },
  {
    id: 'the-server',
    title: { en: 'The server', zh: '服务端原理' },
    order: [
      'why-fast',
      'resp',
      'event-loop',
      'io-threads',
      'pipelining',
      'timeouts',
      'redis-conf',
      'redis-vs-memcached',
    ],
  },
  {
    id: 'persistence',
    title: { en: 'Persistence', zh: '持久化' },
    order: ['rdb', 'aof', 'aof-rewrite', 'choosing-persistence'],
  },
  {
    id: 'high-availability',
    title: { en: 'High availability', zh: '高可用' },
    order: [
      'replication',
      'replica-lag',
      'sentinel',
      'split-brain',
      'cluster-slots',
      'cluster-resharding',
      'choosing-topology',
    ],
  },
  {
    id: 'caching',
    title: { en: 'Caching', zh: '缓存' },
    order: [
      'cache-aside',
      'cache-penetration',
      'cache-breakdown',
      'cache-avalanche',
      'cache-consistency',
      'double-delete',
    ],
  },
  {
    id: 'locks',
    title: { en: 'Locks', zh: '分布式锁' },
    order: ['setnx-lock', 'safe-unlock', 'lock-watchdog', 'redlock', 'zookeeper-lock', 'concurrent-writes'],
  },
];
