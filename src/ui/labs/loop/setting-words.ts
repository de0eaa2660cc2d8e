import type { ChoiceName, Settings } from '../../../engine/labs/loop/settings';
import { defineMessages, formatNumber, type Language } from '../../i18n';
import { truncate } from '../../views/kit/labels';

export type SettingName = keyof Settings;

interface SettingWords {
  names: Record<SettingName, string>;
  options: { [Name in ChoiceName]: Record<Settings[Name], string> };
}

export const SETTING_WORDS = defineMessages<SettingWords>({
  en: {
    names: {
      clients: 'Clients',
      request: 'Each sends',
      roundTripMs: 'Round trip (ms)',
      pipeline: 'Pipeline depth',
      pauseMs: 'Pause (ms)',
      connections: 'Connections',
      poolSize: 'Pool size',
      clientTimeoutMs: 'Client timeout (ms)',
      idleConnections: 'Idle connections',
      keys: 'Keys',
      valueBytes: 'Value (bytes)',
      bigMembers: 'Members of big',
      ioThreads: 'io-threads',
      ioThreadsDoReads: 'io-threads-do-reads',
      maxclients: 'maxclients',
      timeout: 'timeout (s)',
      slowlogMicros: 'Slow log from (µs)',
      appendfsync: 'AOF',
      waitsWith: 'Waits with',
      storage: 'Data in',
      lookup: 'Keys in',
      guest: 'You',
      guestCommands: 'Your commands',
      guestAtMs: 'You join at (ms)',
      durationMs: 'Run for (ms)',
    },
    options: {
      connections: { own: 'kept open', pool: 'a pool', fresh: 'per request' },
      ioThreadsDoReads: { no: 'no', yes: 'yes' },
      appendfsync: { off: 'off', everysec: 'everysec', always: 'always' },
      guest: { 'in-turn': 'send in turn', pipelined: 'pipeline them', silent: 'send nothing' },
      waitsWith: { epoll: 'epoll', poll: 'poll', select: 'select', blocking: 'blocking I/O' },
      storage: { memory: 'memory', disk: 'an SSD' },
      lookup: { hash: 'a hash table', linear: 'a plain list' },
    },
  },
  zh: {
    names: {
      clients: '客户端数',
      request: '每次发送',
      roundTripMs: 'RTT（毫秒）',
      pipeline: 'Pipeline 深度',
      pauseMs: '请求间隔（毫秒）',
      connections: '连接方式',
      poolSize: '连接池大小',
      clientTimeoutMs: '客户端超时（毫秒）',
      idleConnections: '空闲连接数',
      keys: 'key 的数量',
      valueBytes: '值大小（字节）',
      bigMembers: 'big 的成员数',
      ioThreads: 'io-threads',
      ioThreadsDoReads: 'io-threads-do-reads',
      maxclients: 'maxclients',
      timeout: 'timeout（秒）',
      slowlogMicros: '慢日志阈值（微秒）',
      appendfsync: 'AOF',
      waitsWith: '等待方式',
      storage: '数据存放',
      lookup: '查找结构',
      guest: '你的行为',
      guestCommands: '你的命令',
      guestAtMs: '加入时刻（毫秒）',
      durationMs: '运行时长（毫秒）',
    },
    options: {
      connections: { own: '各自长连接', pool: '连接池', fresh: '每次新建' },
      ioThreadsDoReads: { no: 'no', yes: 'yes' },
      appendfsync: { off: '关闭', everysec: 'everysec', always: 'always' },
      guest: { 'in-turn': '逐条发送', pipelined: '一次发完', silent: '只连不发' },
      waitsWith: { epoll: 'epoll', poll: 'poll', select: 'select', blocking: '阻塞 I/O' },
      storage: { memory: '内存', disk: 'SSD' },
      lookup: { hash: '哈希表', linear: '普通链表' },
    },
  },
});

const MOST_COMMAND_COLUMNS = 60;

/** "Clients: 50" */
function describeSetting(name: SettingName, value: string | number, language: Language): string {
  const { names, options } = SETTING_WORDS[language];
  const colon = language === 'zh' ? '：' : ': ';
  if (typeof value === 'number') return names[name] + colon + formatNumber(value);
  const option = (options as Partial<Record<SettingName, Record<string, string>>>)[name]?.[value];
  const commands = truncate(value.trim().replaceAll('\n', '; '), MOST_COMMAND_COLUMNS) || '–';
  return names[name] + colon + (option ?? commands);
}

export function describeSettings(settings: Partial<Settings>, language: Language): string {
  return Object.entries(settings)
    .map(([name, value]) => describeSetting(name as SettingName, value, language))
    .join(' · ');
}

/** What `settings` has that `base` has not. */
export function changesFrom(base: Settings, settings: Settings): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => base[name as SettingName] !== value),
  );
}
