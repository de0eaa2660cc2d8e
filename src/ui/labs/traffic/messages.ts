import type { Attack, Failure } from '../../../engine/labs/traffic/experiment';
import { defineMessages } from '../../i18n';

/** The numbers of a failure's story, ready to print. */
export interface Story {
  rate: string;
  products: string;
  from: string;
  until: string;
  hotQuery: string;
  attack: Attack;
}

const MADE_UP = {
  en: { negative: 'negative ids', repeated: 'the same 100 made-up ids', random: 'ever new made-up ids' },
  zh: { negative: '负数 id', repeated: '同样的 100 个假 id', random: '不断变化的假 id' },
};

export const MESSAGES = defineMessages({
  en: {
    title: 'Traffic lab',
    intro:
      'Thousands of clients read a shop’s products through Redis, in front of a modelled SQL database. Pick a failure to see it without and with a remedy.',
    stories: {
      none: (s) =>
        `Customers send ${s.rate} requests a second for ${s.products} products, and nothing breaks.`,
      coldStart: (s) => `The shop opens to ${s.rate} requests a second, and nothing has been cached yet.`,
      penetration: (s) =>
        `From ${s.from} to ${s.until}, an attacker adds ${s.rate} requests a second for ${MADE_UP.en[s.attack]}.`,
      breakdown: (s) =>
        `Half of all requests want one product. Its key expires at ${s.from}, and takes ${s.hotQuery} to rebuild.`,
      avalanche: (s) =>
        `All ${s.products} products were cached in one batch, and their TTL runs out at ${s.from}.`,
      redisDown: (s) =>
        `From ${s.from} to ${s.until}, Redis refuses every command. It comes back with its data.`,
      databaseDown: (s) =>
        `From ${s.from} to ${s.until}, the database answers nothing, and every query times out.`,
    } as Record<Failure, (story: Story) => string>,
    summaries: {
      none: 'What the cache is for',
      coldStart: 'The cache starts empty',
      penetration: 'Requests for ids that exist nowhere',
      breakdown: 'One hot key expires',
      avalanche: 'Every key expires at once',
      redisDown: 'Every read falls on the database',
      databaseDown: 'Every miss hangs',
    },
    failure: 'Failure',
    attack: 'Made-up ids',
    examples: 'Examples',
    settings: 'Settings',
    run: 'Run',
    resume: 'Run on',
    cancel: 'Cancel',
    running: 'Running the traffic',
    stoppedAt: (time: string) => `The figures are up to ${time}.`,
    outOfRange: (name: string, min: string, max: string) =>
      `${name}: enter a whole number from ${min} to ${max}.`,
    remediesOf: 'Remedies for',
    runName: (letter: string) => `Run ${letter}`,
    pickHint: 'Tick any mix. Each change runs the very same requests again.',
    play: 'Play the run',
    pause: 'Pause the run',
    moment: 'Moment of the run',
    sampled: (count: string) => `1 in ${count} requests drawn`,
    clients: 'Clients',
    app: 'App',
    database: 'Database',
    model: 'model',
    down: 'down',
    unused: 'not used',
    keys: (count: string) => `${count} keys`,
    busy: (busy: number, all: number) => `${busy} of ${all} busy`,
    queued: (count: string) => `${count} queued`,
    waiting: (count: string) => `${count} waiting`,
    marks: {
      asking: 'request',
      madeUp: 'made-up id',
      cached: 'from a cache',
      old: 'old copy',
      queried: 'from the database',
      turnedAway: 'turned away',
      degraded: 'degraded',
      failed: 'error',
    },
    views: { charts: 'Charts', traces: 'One request', hotKeys: 'Hot keys', bloom: 'Bloom filter' },
    charts: {
      hitRate: 'Hit rate',
      queries: 'Database queries/s',
      p99Ms: 'p99 latency',
      errors: 'Customers’ errors/s',
      staleReads: 'Stale reads/s',
    },
    capacity: 'capacity',
    results: 'The whole run',
    costs: 'What it costs',
    columns: {
      hitRate: 'Hit rate',
      queries: 'Queries',
      p99: 'p99',
      errors: 'Errors',
      degraded: 'Degraded',
      memory: 'Redis memory',
      commands: 'Redis commands',
      stale: 'Stale reads',
      waiting: 'Made to wait',
      local: 'Local copies',
      warmed: 'Rows warmed',
    },
    upTo: (count: string, time: string) => `${count}, up to ${time}`,
  },
  zh: {
    title: '流量实验室',
    intro: '几千个客户端通过 Redis 读取商品，后面是一个模拟的 SQL 数据库。选一种故障，对比有无对策的差别。',
    stories: {
      none: (s) => `用户每秒发来 ${s.rate} 个请求，访问 ${s.products} 件商品，没有任何故障。`,
      coldStart: (s) => `系统一上线就是每秒 ${s.rate} 个请求，而缓存里还什么都没有。`,
      penetration: (s) =>
        `从 ${s.from}到 ${s.until}，攻击者每秒额外发来 ${s.rate} 个请求，查的都是${MADE_UP.zh[s.attack]}。`,
      breakdown: (s) => `一半的请求都在查同一件商品。它的键在第 ${s.from}过期，重建一次要 ${s.hotQuery}。`,
      avalanche: (s) => `${s.products} 件商品是同一批写入缓存的，TTL 在第 ${s.from}同时到期。`,
      redisDown: (s) => `从 ${s.from}到 ${s.until}，Redis 拒绝所有命令；恢复后数据还在。`,
      databaseDown: (s) => `从 ${s.from}到 ${s.until}，数据库毫无响应，所有查询都会超时。`,
    },
    summaries: {
      none: '缓存到底有什么用',
      coldStart: '缓存一开始是空的',
      penetration: '查询根本不存在的 id',
      breakdown: '一个热点键过期',
      avalanche: '所有的键同时过期',
      redisDown: '所有读请求都落到数据库',
      databaseDown: '未命中的请求全部卡住',
    },
    failure: '故障',
    attack: '假 id 的类型',
    examples: '示例',
    settings: '参数',
    run: '运行',
    resume: '继续运行',
    cancel: '取消',
    running: '正在运行流量',
    stoppedAt: (time) => `以下数据截至第 ${time}。`,
    outOfRange: (name, min, max) => `${name}：请输入 ${min} 到 ${max} 之间的整数。`,
    remediesOf: '对策用于',
    runName: (letter) => `${letter} 组`,
    pickHint: '可以任意组合。每改一次，都会用完全相同的请求重跑一遍。',
    play: '回放这次运行',
    pause: '暂停回放',
    moment: '回放进度',
    sampled: (count) => `每 ${count} 个请求画 1 个`,
    clients: '客户端',
    app: '应用',
    database: '数据库',
    model: '模型',
    down: '宕机',
    unused: '未使用',
    keys: (count) => `${count} 个键`,
    busy: (busy, all) => `连接占用 ${busy}/${all}`,
    queued: (count) => `${count} 个排队`,
    waiting: (count) => `${count} 个等待`,
    marks: {
      asking: '请求',
      madeUp: '假 id',
      cached: '来自缓存',
      old: '旧值',
      queried: '来自数据库',
      turnedAway: '被拦截',
      degraded: '降级',
      failed: '报错',
    },
    views: { charts: '图表', traces: '单个请求', hotKeys: '热点键', bloom: '布隆过滤器' },
    charts: {
      hitRate: '命中率',
      queries: '每秒查库次数',
      p99Ms: 'p99 延迟',
      errors: '用户每秒报错数',
      staleReads: '每秒旧值读取',
    },
    capacity: '处理上限',
    results: '全程统计',
    costs: '代价',
    columns: {
      hitRate: '命中率',
      queries: '查库次数',
      p99: 'p99',
      errors: '报错',
      degraded: '降级',
      memory: 'Redis 内存',
      commands: 'Redis 命令数',
      stale: '读到旧值',
      waiting: '被迫等待',
      local: '本地副本',
      warmed: '预热行数',
    },
    upTo: (count, time) => `${count}，最长 ${time}`,
  },
});
