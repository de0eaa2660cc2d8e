import type { Failure, Summary } from '../../../engine/labs/loop/picture';
import type { Refusal } from '../../../engine/labs/loop/settings';
import { defineMessages, formatByteSize, formatNumber, plural } from '../../i18n';

type Refusals = Record<Refusal['reason'], (limit: number) => string>;

export const MESSAGES = defineMessages({
  en: {
    topics: { runs: 'Under load', bytes: 'Bytes by hand' },
    examples: 'Examples…',
    intro:
      'Clients send requests to a Redis of their own, over a simulated network, and you watch its one thread serve them. Time is modelled on the speed of real Redis.',
    settings: 'Settings',
    groups: {
      clients: 'The clients',
      guest: 'One more client: you',
      server: 'The server',
      data: 'The data',
      contrast: 'Contrast models',
    },
    hints: {
      clients: '{n} is the number of a random key, {value} a value. A timeout of 0 waits for ever.',
      guest: 'One command a line. A SCAN is followed to its end.',
      server: '',
      data: 'The keys are key:0, key:1… and big is a set.',
      contrast: 'Redis on Linux is the first choice of each.',
    },
    run: 'Run',
    running: 'Running…',
    defaults: 'Defaults',
    outOfRange: (name: string, min: string, max: string, isWhole: boolean) =>
      `${name} must be a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}.`,
    refusals: {
      'no-request': () => 'The clients need one command to send.',
      'unbalanced-quotes': () => 'A command has a quote that is not closed.',
      'too-much-data': (limit) => `Keys × value size can be at most ${formatByteSize(limit)} here.`,
      'too-much-in-flight': (limit) =>
        `Clients × pipeline depth × value size can be at most ${formatByteSize(limit)} here.`,
      'too-many-for-select': (limit) =>
        `select has room for 1,024 descriptors (FD_SETSIZE), which leaves ${formatNumber(limit)} for connections.`,
    } as Refusals,
    cutShort: {
      'too-much-work': (time: string) =>
        `This run stopped after ${time}: that is as much work as one run may do. Its figures are for that time.`,
      'server-exited': (time: string) => `The server shut down after ${time}.`,
    } as Record<NonNullable<Summary['cutShort']>, (time: string) => string>,
    notRedis: 'Contrast model, not Redis',
    runs: 'The runs so far',
    columns: {
      run: 'Run',
      rate: 'Commands/s',
      p50: 'Median',
      p99: 'p99',
      worst: 'Worst',
      failed: 'Failed',
      busy: 'Main thread',
    },
    busy: (share: string) => `${share} busy`,
    sameAgain: 'The same again',
    usual: 'The defaults',
    clear: 'Clear',
    failures: {
      error: (count: number) => `${plural(count, 'request')} got an error`,
      timeout: (count: number) => `${plural(count, 'request')} timed out waiting for a reply`,
      'no-connection': (count: number) =>
        `${plural(count, 'request')} got no connection from the pool in time`,
      rejected: (count: number) => `${plural(count, 'request')} got "ERR max number of clients reached"`,
      closed: (count: number) => `${plural(count, 'request')} found the connection closed by the server`,
      unanswered: (count: number) => `${plural(count, 'request')} never got a reply`,
    } as Record<Failure, (count: number) => string>,
    failed: 'Failures',
    timeSpent: "The main thread's time",
    calls: (commands: number, reads: number, writes: number) =>
      `${plural(commands, 'command')} in ${plural(reads, 'read')} and ${plural(writes, 'write')}.`,
    yourReplies: 'Your replies',
    noReply: '(no reply)',
    lastOf: (calls: number) => `the last of ${formatNumber(calls)} calls`,
    slowLogEmpty: (threshold: string) => `Empty: no command ran for ${threshold} or more.`,
  },
  zh: {
    topics: { runs: '压测', bytes: '手写字节' },
    examples: '示例…',
    intro:
      '一批客户端通过模拟网络向一个独立的 Redis 发请求，看它怎样用一个线程应付所有人。耗时按真实 Redis 的速度折算。',
    settings: '参数',
    groups: {
      clients: '客户端',
      guest: '再加一个客户端：你',
      server: '服务端',
      data: '数据',
      contrast: '对照模型',
    },
    hints: {
      clients: '{n} 是随机的 key 编号，{value} 是一个值。超时为 0 表示一直等。',
      guest: '每行一条命令。SCAN 会自动遍历到结束。',
      server: '',
      data: 'key 依次是 key:0、key:1……，big 是一个 Set。',
      contrast: '每项的第一个选项才是 Linux 上的 Redis。',
    },
    run: '运行',
    running: '运行中…',
    defaults: '恢复默认',
    outOfRange: (name, min, max, isWhole) =>
      `${name}必须是 ${min} 到 ${max} 之间的${isWhole ? '整数' : '数'}。`,
    refusals: {
      'no-request': () => '请给客户端填一条要发送的命令。',
      'unbalanced-quotes': () => '有一条命令的引号没有闭合。',
      'too-much-data': (limit) => `key 的数量 × 值大小不能超过 ${formatByteSize(limit)}。`,
      'too-much-in-flight': (limit) => `客户端数 × Pipeline 深度 × 值大小不能超过 ${formatByteSize(limit)}。`,
      'too-many-for-select': (limit) =>
        `select 最多监听 1,024 个描述符（FD_SETSIZE），留给连接的只有 ${formatNumber(limit)} 个。`,
    },
    cutShort: {
      'too-much-work': (time) => `这次运行在 ${time}后提前结束：工作量已到单次上限。各项数据只统计这段时间。`,
      'server-exited': (time) => `服务端在 ${time}后退出了。`,
    },
    notRedis: '对照模型，不是 Redis',
    runs: '历次运行',
    columns: {
      run: '运行',
      rate: 'QPS',
      p50: '中位数',
      p99: 'p99',
      worst: '最慢',
      failed: '失败',
      busy: '主线程',
    },
    busy: (share) => `${share} 忙`,
    sameAgain: '参数同上次',
    usual: '默认参数',
    clear: '清空',
    failures: {
      error: (count) => `${formatNumber(count)} 个请求收到错误`,
      timeout: (count) => `${formatNumber(count)} 个请求等回复超时`,
      'no-connection': (count) => `${formatNumber(count)} 个请求没能及时从连接池拿到连接`,
      rejected: (count) => `${formatNumber(count)} 个请求收到“ERR max number of clients reached”`,
      closed: (count) => `${formatNumber(count)} 个请求发现连接已被服务端关闭`,
      unanswered: (count) => `${formatNumber(count)} 个请求始终没有回复`,
    },
    failed: '失败的请求',
    timeSpent: '主线程的时间花在哪',
    calls: (commands, reads, writes) =>
      `${formatNumber(commands)} 条命令，${formatNumber(reads)} 次 read，${formatNumber(writes)} 次 write。`,
    yourReplies: '你收到的回复',
    noReply: '（没有回复）',
    lastOf: (calls) => `共 ${formatNumber(calls)} 次调用，这是最后一次`,
    slowLogEmpty: (threshold) => `空：没有命令的执行时间达到 ${threshold}。`,
  },
});
