import { advance } from '../../kit';
import type { Claim } from './claim';

export const CACHE_FAILURE_CLAIMS: Claim[] = [
  {
    id: 'mutex-cures-penetration',
    lesson: 'cache-penetration',
    verdict: 'wrong',
    says: {
      en: 'A mutex, or refreshing in the background, cures cache penetration.',
      zh: '互斥锁或异步更新可以解决缓存穿透。',
    },
    truth: {
      en: 'Each made-up id gets a lock of its own and reaches the database. Those two are for a hot key that expires. Cache the miss, or use a Bloom filter.',
      zh: '每个假 id 各拿各的锁，照样打到数据库。这两招对付的是热点键过期；穿透要靠缓存空值或布隆过滤器。',
    },
    proof: { script: ['SET lock:901 1 NX PX 5000', '2> SET lock:902 1 NX PX 5000'], reply: 'OK' },
  },
  {
    id: 'avalanche-is-penetration',
    lesson: 'cache-avalanche',
    verdict: 'wrong',
    says: { en: 'An avalanche is cache penetration on a large scale.', zh: '缓存雪崩就是大量的缓存穿透。' },
    truth: {
      en: 'Penetration asks for data that exists nowhere. In an avalanche the data exists, and many of its copies vanish together, so a Bloom filter stops none of it.',
      zh: '穿透查的是根本不存在的数据；雪崩时数据都存在，只是大量缓存同时失效，布隆过滤器一个也拦不住。',
    },
  },
  {
    id: 'nulls-stop-penetration',
    lesson: 'cache-penetration',
    verdict: 'misleading',
    says: { en: 'Caching nulls stops cache penetration.', zh: '缓存空值就能防住缓存穿透。' },
    truth: {
      en: 'Only for ids that repeat. An ever new id still costs a query, and now a key as well.',
      zh: '只防得住重复的 id。每次换新 id 的话，照样要查库，还多占一个键。',
    },
    proof: { script: ['SET product:901 "" EX 30', 'GET product:901', 'GET product:902'], reply: '(nil)' },
  },
  {
    id: 'bloom-no-is-certain',
    lesson: 'cache-penetration',
    verdict: 'true',
    says: {
      en: 'If a Bloom filter says that an id is absent, that id was never added to it.',
      zh: '布隆过滤器说某个 id 不存在，那它就一定没有被加入过。',
    },
    truth: {
      en: 'Adding an id sets all its bits, and no bit is ever cleared. Only the answer "present" can be wrong.',
      zh: '加入一个 id 会把它的每一位都置 1，而且永远不会清零。只有“存在”这个回答才可能出错。',
    },
  },
  {
    id: 'hot-key-without-ttl',
    lesson: 'cache-breakdown',
    verdict: 'misleading',
    says: { en: 'A hot key with no TTL cannot break down.', zh: '热点键不设 TTL，就不会被击穿。' },
    truth: {
      en: 'It cannot expire. But an update still deletes it, and an `allkeys` policy can evict it, so it still needs a safe rebuild.',
      zh: '它确实不会过期，但更新数据时仍会被删除，`allkeys` 策略也可能淘汰它，所以还是需要安全的重建办法。',
    },
    proof: {
      script: ['SET hot page', 'CONFIG SET maxmemory-policy allkeys-lru maxmemory 1', 'GET hot'],
      reply: '(nil)',
    },
  },
  {
    id: 'old-value-after-ttl',
    lesson: 'cache-breakdown',
    verdict: 'true',
    says: {
      en: 'To serve an old value during a rebuild, the key must outlive its freshness: a plain TTL cannot do it.',
      zh: '想在重建期间返回旧值，键就得比数据的有效期活得更久，光靠普通的 TTL 做不到。',
    },
    truth: {
      en: 'Redis never returns an expired key, even one that is still in memory. Hence logical expiry, with the deadline inside the value.',
      zh: '过期的键即使还在内存里，Redis 也不会返回。所以才有逻辑过期：把过期时间写在值里。',
    },
    proof: { script: ['SET hot page PX 10', advance(20), 'GET hot'], reply: '(nil)' },
  },
  {
    id: 'jitter-prevents-avalanche',
    lesson: 'cache-avalanche',
    verdict: 'misleading',
    says: { en: 'Random TTLs prevent cache avalanches.', zh: '给 TTL 加随机值就能避免缓存雪崩。' },
    truth: {
      en: 'They prevent mass expiry, if the spread is wide enough for the database to keep up. They do nothing when Redis is down or restarts empty.',
      zh: '只要随机范围大到数据库跟得上，就能避免集中过期；但对 Redis 宕机或空着重启无能为力。',
    },
  },
  {
    id: 'miss-rate-is-load',
    lesson: 'cache-aside',
    verdict: 'true',
    says: {
      en: 'When the hit rate falls from 99% to 98%, the reads that reach the database double.',
      zh: '命中率从 99% 降到 98%，打到数据库的读请求会翻一倍。',
    },
    truth: {
      en: 'The database sees only the misses, and those went from 1% to 2%.',
      zh: '数据库只承担未命中的请求，而未命中率从 1% 变成了 2%。',
    },
  },
];
