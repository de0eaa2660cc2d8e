import { activeExpiry, advance } from '../../kit';
import type { Claim } from './claim';

export const MEMORY_CLAIMS: Claim[] = [
  {
    id: 'timer-per-key',
    lesson: 'lazy-expiry',
    verdict: 'misleading',
    says: {
      en: 'Keys can be expired in three ways: by a timer each, lazily or periodically.',
      zh: 'Redis 的过期删除有三种策略：定时删除、惰性删除、定期删除。',
    },
    truth: {
      en: 'Those are the textbook options, but Redis uses only the last two. No key has a timer.',
      zh: '理论上有这三种，但 Redis 只用后两种，不会给任何键创建定时器。',
    },
  },
  {
    id: 'dead-key-counts',
    lesson: 'lazy-expiry',
    verdict: 'true',
    says: {
      en: '`DBSIZE` can count a key whose TTL has run out.',
      zh: '`DBSIZE` 可能把已经过期的键也算进去。',
    },
    truth: {
      en: 'A dead key stays in memory until a command or the sweep comes across it.',
      zh: '过期的键会一直留在内存里，直到被访问或被定期删除扫到。',
    },
    proof: { script: [activeExpiry('off'), 'SET k v EX 1', advance(2000), 'DBSIZE'], reply: '(integer) 1' },
  },
  {
    id: 'set-clears-ttl',
    lesson: 'lazy-expiry',
    verdict: 'true',
    says: { en: 'A plain `SET` removes the TTL that the key had.', zh: '普通的 `SET` 会清除键原有的 TTL。' },
    truth: {
      en: 'It replaces the key, deadline and all, unless you add `KEEPTTL`.',
      zh: '它会连同过期时间一起覆盖，除非加上 `KEEPTTL`。',
    },
    proof: { script: ['SET k a EX 100', 'SET k b', 'TTL k'], reply: '(integer) -1' },
  },
  {
    id: 'random-sweep',
    lesson: 'active-expiry',
    verdict: 'outdated',
    heldUntil: '5.0',
    says: {
      en: 'Every 100 ms, Redis picks keys with a TTL at random and deletes the dead ones.',
      zh: 'Redis 每 100 ms 随机抽取一批带 TTL 的键，删掉其中过期的。',
    },
    truth: {
      en: 'Since 6.0 a cursor walks the table of deadlines, 20 keys a round, and goes on while over 10% are dead.',
      zh: '6.0 起改用游标顺序扫描过期字典，每轮 20 个键，过期比例超过 10% 就继续。',
    },
  },
  {
    id: 'missed-for-ever',
    lesson: 'active-expiry',
    verdict: 'wrong',
    says: {
      en: 'A dead key that the sweep misses, and nobody reads, stays until it is evicted.',
      zh: '定期删除漏掉、又没人访问的过期键，只能等内存淘汰来清理。',
    },
    truth: {
      en: 'The cursor reaches it sooner or later. Eviction is a separate matter, and is off until you set `maxmemory`.',
      zh: '游标迟早会扫到它。内存淘汰是另一回事，不设置 `maxmemory` 根本不会发生。',
    },
    proof: { script: ['SET k v EX 1', advance(2000), 'DBSIZE'], reply: '(integer) 0' },
  },
  {
    id: 'mass-expiry',
    lesson: 'active-expiry',
    verdict: 'true',
    says: {
      en: 'Many keys expiring together can delay commands on other keys.',
      zh: '大量键同时过期，会拖慢其他键上的命令。',
    },
    truth: {
      en: 'The sweep runs on the main thread, for up to 25 ms at a time. Add a random part to each TTL.',
      zh: '定期删除在主线程上执行，一次最多 25 ms。给 TTL 加上随机值就能错开。',
    },
  },
  {
    id: 'six-policies',
    lesson: 'eviction-policies',
    verdict: 'outdated',
    heldUntil: '3.2',
    says: { en: 'There are six eviction policies.', zh: '内存淘汰策略一共有六种。' },
    truth: {
      en: 'There are eight: 4.0 added `allkeys-lfu` and `volatile-lfu`.',
      zh: '一共八种：4.0 增加了 `allkeys-lfu` 和 `volatile-lfu`。',
    },
    proof: { script: ['CONFIG SET maxmemory-policy allkeys-lfu'], reply: 'OK' },
  },
  {
    id: 'writes-refused',
    lesson: 'eviction-policies',
    verdict: 'misleading',
    says: { en: 'At `maxmemory`, Redis refuses writes.', zh: '内存达到 `maxmemory` 后，Redis 会拒绝写入。' },
    truth: {
      en: 'Only when it can evict nothing, and only those that may need more memory. `DEL` and `EXPIRE` still work.',
      zh: '只有淘汰不出空间时才会，而且只拒绝可能增加内存的命令，`DEL` 和 `EXPIRE` 照常可用。',
    },
    proof: { script: ['SET k v', 'CONFIG SET maxmemory 1', 'SET other v', 'DEL k'], reply: '(integer) 1' },
  },
  {
    id: 'default-policy',
    lesson: 'eviction-policies',
    verdict: 'true',
    says: { en: 'By default Redis evicts nothing.', zh: '默认配置下，Redis 不会淘汰任何键。' },
    truth: {
      en: 'The default policy has been `noeviction` since 3.0.',
      zh: '3.0 起，默认策略就是 `noeviction`。',
    },
    proof: { script: ['CONFIG GET maxmemory-policy'], reply: /"noeviction"$/ },
  },
  {
    id: 'volatile-oom',
    lesson: 'eviction-policies',
    verdict: 'true',
    says: {
      en: 'A write can fail for lack of memory even under `volatile-lru`.',
      zh: '即使策略是 `volatile-lru`，写入也可能因内存不足而失败。',
    },
    truth: {
      en: 'It may take only keys with a TTL. With none left, it behaves like `noeviction`.',
      zh: '它只能淘汰带 TTL 的键，没有这样的键时就和 `noeviction` 一样。',
    },
    proof: {
      script: ['SET k v', 'CONFIG SET maxmemory-policy volatile-lru maxmemory 1', 'SET other v'],
      reply: /OOM/,
    },
  },
  {
    id: 'exact-lru',
    lesson: 'approximate-lru',
    verdict: 'wrong',
    says: {
      en: '`allkeys-lru` always evicts the least recently used key.',
      zh: '`allkeys-lru` 淘汰的一定是最久没被访问的那个键。',
    },
    truth: {
      en: 'It samples five keys a round into a pool of 16 and takes the best of those. The LFU and TTL policies are approximate in the same way.',
      zh: '它每轮采样 5 个键放进 16 个位置的候选池，再从中挑最合适的。LFU 和 TTL 策略同样是近似的。',
    },
  },
  {
    id: 'lfu-counter',
    lesson: 'lfu',
    verdict: 'true',
    says: {
      en: 'The LFU counter of a key that was read a thousand times is far below a thousand.',
      zh: '一个键被读了一千次，它的 LFU 计数也远不到一千。',
    },
    truth: {
      en: 'The counter has 8 bits. It rises with ever smaller probability, and decays while the key is idle.',
      zh: '计数器只有 8 位，越大越难增长，闲置时还会衰减。',
    },
  },
  {
    id: 'unlink-background',
    lesson: 'big-keys',
    verdict: 'misleading',
    says: {
      en: '`UNLINK` frees a value in the background, and `DEL` on the main thread.',
      zh: '`UNLINK` 在后台释放内存，`DEL` 在主线程释放。',
    },
    truth: {
      en: 'Only a value of more than 64 parts goes to the background, so never a string. And `lazyfree-lazy-user-del` makes `DEL` do the same.',
      zh: '只有要释放的部分超过 64 个才交给后台，字符串永远不会。而开启 `lazyfree-lazy-user-del` 后，`DEL` 也会这样做。',
    },
  },
  {
    id: 'unlink-at-once',
    lesson: 'big-keys',
    verdict: 'true',
    says: {
      en: 'After `UNLINK` the key is gone at once, even if its memory is not yet free.',
      zh: '`UNLINK` 之后键立刻消失，哪怕内存还没释放完。',
    },
    truth: {
      en: 'The main thread takes the key out of the table. Only the freeing can wait.',
      zh: '键由主线程当场从字典里摘除，推迟的只是释放内存。',
    },
    proof: { script: ['SADD s a b', 'UNLINK s', 'EXISTS s'], reply: '(integer) 0' },
  },
  {
    id: 'vm-tuning',
    lesson: 'virtual-memory',
    verdict: 'outdated',
    heldUntil: '2.4',
    says: {
      en: 'Redis can swap cold values to disk, and you tune that with `vm-enabled`.',
      zh: 'Redis 可以把冷数据换出到磁盘，用 `vm-enabled` 控制。',
    },
    truth: {
      en: 'Virtual memory was deprecated in 2.4 and removed in 2.6. There is nothing left to switch on or off.',
      zh: '虚拟内存在 2.4 被弃用，2.6 被移除，现在没有什么可开关的。',
    },
    proof: { script: ['CONFIG GET vm-*'], reply: '(empty array)' },
  },
  {
    id: 'partly-on-disk',
    lesson: 'virtual-memory',
    verdict: 'wrong',
    says: {
      en: 'Redis keeps part of its data on disk, so it can hold more than fits in memory.',
      zh: 'Redis 有一部分数据存在磁盘上，所以数据量可以超过内存。',
    },
    truth: {
      en: 'All the data is in memory. RDB and AOF files are copies, for a restart.',
      zh: '全部数据都在内存里。RDB 和 AOF 只是用于重启恢复的副本。',
    },
  },
];
