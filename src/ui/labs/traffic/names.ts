import type { Attack, Failure, Remedy, Settings, Tuning } from '../../../engine/labs/traffic/experiment';
import type { Trace } from '../../../engine/labs/traffic/picture';
import { defineMessages, type Language } from '../../i18n';

interface Names {
  failures: Record<Failure, string>;
  attacks: Record<Attack, string>;
  remedies: Record<Remedy, [name: string, howAndCost: string]>;
  numbers: Record<keyof Settings | keyof Tuning, string>;
  kinds: Record<Trace['kind'], string>;
  noRemedy: string;
}

export const NAMES = defineMessages<Names>({
  en: {
    failures: {
      none: 'A normal day',
      coldStart: 'Cold start',
      penetration: 'Penetration',
      breakdown: 'Breakdown',
      avalanche: 'Avalanche',
      redisDown: 'Redis down',
      databaseDown: 'Database down',
    },
    attacks: { negative: 'Negative ids', repeated: 'The same 100 ids', random: 'Ever new ids' },
    remedies: {
      validation: ['Validation', 'Refuses ids outside the valid range. Free, but a plausible id passes.'],
      signedIds: [
        'Signed ids',
        'Links carry a signature of their id, which cannot be guessed. Every link must change.',
      ],
      blacklist: [
        'Blacklist',
        'INCR counts the empty results of each address; five put it in a set. Costs a SISMEMBER per request.',
      ],
      allowList: [
        'Allow-list',
        'A bitmap: one GETBIT, with the id as its offset. Exact, but it takes a bit for every possible id.',
      ],
      bloom: [
        'Bloom filter',
        'Several GETBITs; any 0 means that there is no such id. Small, but a few made-up ids pass.',
      ],
      cachedNulls: [
        'Cached nulls',
        'Briefly caches the fact that there is no such row. Costs a key for each made-up id.',
      ],
      mutex: ['Mutex', 'SET NX picks one request to rebuild a key. The others sleep 50 ms and look again.'],
      logicalExpiry: [
        'Logical expiry',
        'No TTL: the deadline is in the value. Past it, the old copy is served while one thread refreshes it.',
      ],
      earlyRefresh: [
        'Early refresh',
        'A read in the last second of a copy refreshes it in the background. Only busy keys get one.',
      ],
      jitter: ['TTL jitter', 'Adds a random time to each TTL, so copies live a little longer and die apart.'],
      warming: ['Warming', 'Loads the most popular products just before the first request.'],
      backupCopy: [
        'Second copy',
        'Keeps every value again under a key with no TTL, to serve on a miss. Doubles the memory.',
      ],
      localCache: [
        'Local cache',
        'The application keeps half of the products in its own memory, for 5 s each.',
      ],
      queue: [
        'Queue',
        'Misses wait their turn in the application, and look in the cache again before they query.',
      ],
      rateLimit: [
        'Rate limit',
        'Lets through 80% of what the database can serve, and fails the rest at once.',
      ],
      breaker: [
        'Circuit breaker',
        'After five failed queries in a row, fails at once but for a probe every 500 ms.',
      ],
      degrade: ['Degraded replies', 'Answers with a default page instead of an error.'],
      noCache: ['No cache', 'Every read goes to the database.'],
      replicaReads: [
        'Replica reads',
        'Every other query goes to a replica: twice the capacity, but it lags.',
      ],
      binlog: [
        'Binlog',
        'Deletes the key of a changed row again once the replica has the change, retrying until Redis answers.',
      ],
    },
    numbers: {
      rate: 'Requests a second',
      seconds: 'Length of the run, s',
      products: 'Products',
      ttlSeconds: 'TTL, s',
      writes: 'Updates a second',
      connections: 'Database connections',
      queryMs: 'Query time, ms',
      hotQueryMs: 'Hot query time, ms',
      timeoutMs: 'Timeout, ms',
      lagMs: 'Replica lag, ms',
      attackers: 'Attacking addresses',
      seed: 'Seed',
      nullTtlSeconds: 'TTL of nulls, s',
      bloomBitsPerId: 'Bits per id',
      bloomHashes: 'Hashes',
      jitterSeconds: 'Jitter, s',
      warmPercent: 'Warmed, %',
    },
    kinds: {
      hit: 'A hit',
      local: 'A local hit',
      oldCopy: 'An old copy',
      waited: 'Rebuilt by another',
      database: 'A miss',
      turnedAway: 'Turned away',
      degraded: 'Degraded',
      shed: 'Failed at once',
      timedOut: 'Timed out',
      refresh: 'A background refresh',
      update: 'An update',
    },
    noRemedy: 'Plain cache-aside',
  },
  zh: {
    failures: {
      none: '一切正常',
      coldStart: '冷启动',
      penetration: '缓存穿透',
      breakdown: '缓存击穿',
      avalanche: '缓存雪崩',
      redisDown: 'Redis 宕机',
      databaseDown: '数据库宕机',
    },
    attacks: { negative: '负数 id', repeated: '固定的 100 个 id', random: '每次换新 id' },
    remedies: {
      validation: ['参数校验', '拒绝不在合法范围内的 id。几乎没有成本，但挡不住看起来合法的 id。'],
      signedIds: ['id 签名', '链接里带上 id 的签名，外人猜不出来。代价是所有链接都要改。'],
      blacklist: ['黑名单', '用 INCR 统计每个地址查空的次数，满 5 次就拉黑。每个请求多一次 SISMEMBER。'],
      allowList: ['位图白名单', '以 id 为偏移量查一次 GETBIT。没有误判，但每个可能的 id 都要占一位。'],
      bloom: ['布隆过滤器', '查几次 GETBIT，有一位是 0 就一定不存在。很省内存，但有少量误判。'],
      cachedNulls: ['缓存空值', '把“查无此行”也短暂缓存起来。每个假 id 要占一个键。'],
      mutex: ['互斥锁', '用 SET NX 选出一个请求去重建，其余的睡 50 毫秒再查缓存。'],
      logicalExpiry: ['逻辑过期', '不设 TTL，过期时间写在值里。过期后先返回旧值，由一个后台线程刷新。'],
      earlyRefresh: ['提前刷新', '过期前最后一秒内被读到，就在后台刷新。只有访问频繁的键才赶得上。'],
      jitter: ['随机 TTL', '给每个 TTL 加一段随机时间：缓存活得稍久一些，过期时刻就错开了。'],
      warming: ['缓存预热', '在第一个请求到来之前，先加载最热门的商品。'],
      backupCopy: ['双缓存', '每个值再存一份永不过期的副本，未命中时拿它顶上。内存翻倍。'],
      localCache: ['本地缓存', '应用在自己的内存里缓存一半的商品，每条 5 秒。'],
      queue: ['排队', '未命中的请求在应用里排队，轮到时先再查一次缓存，然后才查库。'],
      rateLimit: ['限流', '只放行数据库处理能力的 80%，其余的立即失败。'],
      breaker: ['熔断', '连续 5 次查询失败后直接快速失败，每 500 毫秒放一个请求去试探。'],
      degrade: ['降级', '不报错，返回一个兜底页面。'],
      noCache: ['不用缓存', '每次读都查数据库。'],
      replicaReads: ['读从库', '一半的查询发给从库：处理能力翻倍，但从库有延迟。'],
      binlog: ['订阅 binlog 删缓存', '从库应用变更之后再删一次缓存，失败就重试，直到 Redis 响应。'],
    },
    numbers: {
      rate: '每秒请求数',
      seconds: '运行时长（秒）',
      products: '商品数',
      ttlSeconds: 'TTL（秒）',
      writes: '每秒更新数',
      connections: '数据库连接数',
      queryMs: '查询耗时（毫秒）',
      hotQueryMs: '热点查询耗时（毫秒）',
      timeoutMs: '超时（毫秒）',
      lagMs: '从库延迟（毫秒）',
      attackers: '攻击来源地址数',
      seed: '随机种子',
      nullTtlSeconds: '空值 TTL（秒）',
      bloomBitsPerId: '每个 id 的位数',
      bloomHashes: '哈希函数个数',
      jitterSeconds: '随机范围（秒）',
      warmPercent: '预热比例（%）',
    },
    kinds: {
      hit: '命中',
      local: '命中本地缓存',
      oldCopy: '返回旧值',
      waited: '等到别人重建',
      database: '未命中',
      turnedAway: '被拦截',
      degraded: '降级',
      shed: '快速失败',
      timedOut: '超时',
      refresh: '后台刷新',
      update: '更新',
    },
    noRemedy: '普通旁路缓存',
  },
});

export const RUN_LETTERS = ['A', 'B'];

export function planName(remedies: Remedy[], language: Language): string {
  const names = NAMES[language];
  return remedies.map((remedy) => names.remedies[remedy][0]).join(' + ') || names.noRemedy;
}

const TUNED_BY: Partial<Record<Remedy, (keyof Tuning)[]>> = {
  cachedNulls: ['nullTtlSeconds'],
  bloom: ['bloomBitsPerId', 'bloomHashes'],
  jitter: ['jitterSeconds'],
  warming: ['warmPercent'],
};

export function tuningsOf(remedies: Remedy[]): (keyof Tuning)[] {
  return remedies.flatMap((remedy) => TUNED_BY[remedy] ?? []);
}
