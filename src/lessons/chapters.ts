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
];
