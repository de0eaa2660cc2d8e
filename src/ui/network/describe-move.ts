import type { Directive } from '../../engine/server/feature';
import type { NetworkMove } from '../../engine/world/network/move';
import { defineMessages, formatDuration, type Language } from '../i18n';
import { nodeName } from './names';

const messages = defineMessages({
  en: {
    preset: {
      replicas: 'set up a master with replicas',
      sentinels: 'set up a master, replicas and three Sentinels',
      cluster: 'set up a cluster of six',
    },
    add: {
      replica: 'add a replica',
      sentinel: 'add a Sentinel',
      cluster: 'add a cluster node',
      plain: 'add a node',
    },
    shutdown: (node: string) => `shut down ${node}`,
    kill: (node: string) => `kill -9 ${node}`,
    'cut-power': (node: string) => `cut the power of ${node}`,
    pause: (node: string) => `pause ${node}`,
    resume: (node: string) => `resume ${node}`,
    restart: (node: string) => `restart ${node}`,
    'restart-from': (node: string) => `restart ${node} from redis.conf`,
    partition: (nodes: string, withWriter: boolean) =>
      `cut off ${nodes}${withWriter ? ' and the application' : ''}`,
    fsync: (time: string) => `an fsync takes ${time}`,
    diskFull: 'the disk fills up',
    diskFreed: 'the disk has room again',
    'drop-last-command': (node: string) => `delete the last command from the AOF of ${node}`,
    heal: 'heal the network',
    rejoin: (nodes: string) => `reconnect ${nodes}`,
    delay: (node: string, time: string) => `delay ${node} by ${time}`,
    attach: (client: number, node: string) => `client ${client} → ${node}`,
    attachBySentinel: (client: number) => `client ${client} asks Sentinel for the master`,
    show: (node: string) => `look at ${node}`,
    showAny: 'views follow the console',
    startWriter: (time: string) => `the application writes every ${time}`,
    stopWriter: 'the application stops writing',
    nextEvent: 'run to the next event',
    until: (event: string) => `run until ${event}`,
    events: new Map([
      ['marks-failed', 'a node is marked FAIL'],
      ['promoted', 'a replica is promoted'],
    ]),
  },
  zh: {
    preset: { replicas: '搭建主从复制', sentinels: '搭建主从和三个哨兵', cluster: '搭建六节点集群' },
    add: { replica: '添加从节点', sentinel: '添加哨兵', cluster: '添加集群节点', plain: '添加节点' },
    shutdown: (node) => `正常关闭 ${node}`,
    kill: (node) => `kill -9 ${node}`,
    'cut-power': (node) => `${node} 断电`,
    pause: (node) => `暂停 ${node}`,
    resume: (node) => `恢复 ${node}`,
    restart: (node) => `重启 ${node}`,
    'restart-from': (node) => `用 redis.conf 重启 ${node}`,
    partition: (nodes, withWriter) => `隔离 ${nodes}${withWriter ? ' 和应用' : ''}`,
    fsync: (time) => `每次 fsync 耗时 ${time}`,
    diskFull: '磁盘写满',
    diskFreed: '磁盘腾出空间',
    'drop-last-command': (node) => `删掉 ${node} 的 AOF 里最后一条命令`,
    heal: '恢复网络',
    rejoin: (nodes) => `恢复 ${nodes} 的网络`,
    delay: (node, time) => `${node} 的延迟设为 ${time}`,
    attach: (client, node) => `客户端 ${client} → ${node}`,
    attachBySentinel: (client) => `客户端 ${client} 通过哨兵找主节点`,
    show: (node) => `查看 ${node}`,
    showAny: '视图跟随控制台',
    startWriter: (time) => `应用每 ${time}写一次`,
    stopWriter: '应用停止写入',
    nextEvent: '运行到下一个事件',
    until: (event) => `一直运行到：${event}`,
    events: new Map([
      ['marks-failed', '有节点被标记为 FAIL'],
      ['promoted', '从节点晋升'],
    ]),
  },
});

const MOST_DIRECTIVES_NAMED = 3;

function withDirectives(words: string, directives: readonly Directive[] = []): string {
  if (directives.length === 0) return words;
  if (directives.length > MOST_DIRECTIVES_NAMED) return `${words} (redis.conf)`;
  return `${words} (${directives.map((directive) => directive.map((word) => word || '""').join(' ')).join('; ')})`;
}

export function describeMove(move: NetworkMove, language: Language): string {
  const text = messages[language];
  const list = (nodes: number[]): string => nodes.map(nodeName).join(language === 'zh' ? '、' : ', ');
  switch (move.kind) {
    case 'preset':
      return text.preset[move.name];
    case 'add':
      return withDirectives(text.add[move.role ?? 'plain'], move.directives);
    case 'restart':
      return withDirectives(text.restart(nodeName(move.node)), move.directives);
    case 'partition':
      return text.partition(list(move.nodes), move.withWriter ?? false);
    case 'heal':
      return move.nodes ? text.rejoin(list(move.nodes)) : text.heal;
    case 'delay':
      return text.delay(nodeName(move.node), formatDuration(move.ms, language));
    case 'attach':
      if (move.routing === 'sentinel') return text.attachBySentinel(move.client);
      return text.attach(move.client, nodeName(move.node)) + (move.routing === 'cluster' ? ' (-c)' : '');
    case 'show':
      return move.node === null ? text.showAny : text.show(nodeName(move.node));
    case 'set-disk':
      if (move.fsyncMs !== undefined) return text.fsync(formatDuration(move.fsyncMs, language));
      return move.isFull ? text.diskFull : text.diskFreed;
    case 'start-writer':
      return text.startWriter(formatDuration(move.everyMs, language));
    case 'stop-writer':
      return text.stopWriter;
    case 'next-event':
      return move.until === undefined
        ? text.nextEvent
        : text.until(text.events.get(move.until) ?? move.until);
    default:
      return text[move.kind](nodeName(move.node));
  }
}
