import type { ViewName } from '../../engine/frames/frame';
import type { Localized } from '../i18n';
import type { Demo } from './demos/demo';
import { rehashDemo } from './demos/rehash';

export interface Topic {
  title: Localized;
  question: Localized;
  lesson: string;
  view: Exclude<ViewName, 'clients'>;
  /** Only the demo that opens the page is part of the first download. */
  loadDemo: () => Promise<Demo>;
  /** Lines to try in the sandbox, whatever it holds. */
  lines: string[];
}

export const TOPICS: Topic[] = [
  {
    title: { en: 'Rehash', zh: '渐进式 rehash' },
    question: { en: 'How does a table grow without a stall?', zh: '哈希表扩容，为什么不会卡住？' },
    lesson: 'incremental-rehash',
    view: 'dict',
    loadDemo: () => Promise.resolve(rehashDemo),
    lines: ['SET name ana', 'GET name', 'DEBUG HTSTATS 0'],
  },
  {
    title: { en: 'SCAN', zh: 'SCAN' },
    question: { en: 'Why does the cursor jump about?', zh: '游标为什么跳来跳去？' },
    lesson: 'scan-cursor',
    view: 'scan',
    loadDemo: async () => (await import('./demos/scan')).scanDemo,
    lines: ['DEBUG POPULATE 12', 'SCAN 0 COUNT 1', 'SCAN 0 MATCH key:1* COUNT 5'],
  },
  {
    title: { en: 'Skiplist', zh: '跳表' },
    question: { en: 'How is a rank found in O(log n)?', zh: '排名是怎么在 O(log n) 内算出来的？' },
    lesson: 'skiplist',
    view: 'value',
    loadDemo: async () => (await import('./demos/skiplist')).skiplistDemo,
    lines: [
      'CONFIG SET zset-max-listpack-entries 0',
      'ZADD top 1 a 2 b 3 c 4 d 5 e 6 f 7 g 8 h 9 i 10 j 11 k',
      'ZRANK top j',
    ],
  },
  {
    title: { en: 'Expiry', zh: '过期删除' },
    question: { en: 'When does a dead key leave memory?', zh: '过期的键什么时候才真正被删除？' },
    lesson: 'lazy-expiry',
    view: 'expiry',
    loadDemo: async () => (await import('./demos/expiry')).expiryDemo,
    lines: ['SET otp 4821 EX 10', 'TTL otp', 'PERSIST otp'],
  },
  {
    title: { en: 'Eviction', zh: '内存淘汰' },
    question: { en: 'Which key goes when memory is full?', zh: '内存满了，先淘汰哪个键？' },
    lesson: 'approximate-lru',
    view: 'eviction',
    loadDemo: async () => (await import('./demos/eviction')).evictionDemo,
    lines: ['CONFIG SET maxmemory-policy allkeys-lru', 'CONFIG SET maxmemory 2mb', 'CONFIG SET maxmemory 0'],
  },
];
