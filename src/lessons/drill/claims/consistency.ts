import type { Claim } from './claim';

export const CONSISTENCY_CLAIMS: Claim[] = [
  {
    id: 'invalidate-is-strong',
    lesson: 'cache-consistency',
    verdict: 'wrong',
    says: {
      en: 'Updating the database and then deleting the key gives strong consistency.',
      zh: '先更新数据库再删缓存，就能做到强一致。',
    },
    truth: {
      en: 'Reads are stale until the delete, the delete can fail, and a slow reader can cache the old value after it.',
      zh: '删除之前读到的是旧值，删除可能失败，慢的读请求还可能在删除之后回填旧值。',
    },
  },
  {
    id: 'delete-first-race',
    lesson: 'cache-consistency',
    verdict: 'true',
    says: {
      en: 'If the key is deleted before the database is updated, one ordinary reader can leave the cache stale.',
      zh: '先删缓存再更新数据库，一个普通的读请求就能让缓存变脏。',
    },
    truth: {
      en: 'It misses, reads the old row and caches it, and nothing deletes it again.',
      zh: '它未命中，读到旧数据并回填，之后再没有人来删。',
    },
  },
  {
    id: 'double-delete-ensures',
    lesson: 'double-delete',
    verdict: 'wrong',
    says: {
      en: 'A delayed double delete ensures that no stale entry is left.',
      zh: '延迟双删可以确保缓存里不留脏数据。',
    },
    truth: {
      en: 'A reader can be slower than any fixed delay. It shortens the window, and a TTL bounds it.',
      zh: '读请求可以比任何固定延迟都慢。它只能缩小窗口，还要靠过期时间兜底。',
    },
  },
  {
    id: 'lag-is-the-cause',
    lesson: 'double-delete',
    verdict: 'misleading',
    says: {
      en: 'Stale cache entries come from the lag of database replicas.',
      zh: '缓存不一致是数据库主从延迟造成的。',
    },
    truth: {
      en: 'Lag is one cause. A slow reader or a lost delete does the same with a single database.',
      zh: '主从延迟只是原因之一。即使只有一个库，慢的读请求或丢失的删除也会造成不一致。',
    },
  },
];
