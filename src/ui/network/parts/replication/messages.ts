import type { LinkState } from '../../../../engine/replication/upstream';
import { defineMessages } from '../../../i18n';

export const MESSAGES = defineMessages({
  en: {
    title: (node: string) => `The stream of ${node}`,
    branched: (id: string, offset: string) => `was ${id} up to offset ${offset}`,
    backlog: 'Backlog',
    holds: (bytes: string, size: string) => `holds ${bytes}; set to ${size}`,
    noBacklog: 'none yet',
    noReplicas: 'No node replicates this one.',
    goneReplicas: (nodes: string[]) =>
      `No node replicates this one, but it still counts ${nodes.join(', ')}.`,

    level: 'up to date',
    behind: (bytes: string) => `${bytes} behind`,
    gone: (bytes: string) => `${bytes} of that dropped`,
    extra: (bytes: string) => `${bytes} that the master lacks`,
    foreign: (id: string) => `another history, ${id}`,
    acked: (offset: string, seconds: number) =>
      `last acknowledged ${seconds === 0 ? 'just now' : `${seconds} s ago`}, at offset ${offset}`,
    links: {
      connect: 'link down',
      connecting: 'connecting',
      handshake: 'waiting for an answer',
      sync: 'receiving a snapshot',
      connected: 'thinks that the link is up',
    } satisfies Record<LinkState, string>,

    legend: { rest: 'has', moving: 'lacks, in the backlog', evicted: 'lacks, dropped', expired: 'dropped' },
  },
  zh: {
    title: (node: string) => `${node} 的复制流`,
    branched: (id: string, offset: string) => `偏移量 ${offset} 之前是 ${id}`,
    backlog: '积压缓冲区',
    holds: (bytes: string, size: string) => `现有 ${bytes}，配置为 ${size}`,
    noBacklog: '还没有',
    noReplicas: '没有节点在复制它。',
    goneReplicas: (nodes) => `已经没有节点在复制它，它却以为 ${nodes.join('、')} 还在。`,

    level: '已追平',
    behind: (bytes: string) => `落后 ${bytes}`,
    gone: (bytes: string) => `其中 ${bytes} 已被丢弃`,
    extra: (bytes: string) => `比主节点多出 ${bytes}`,
    foreign: (id: string) => `另一段历史 ${id}`,
    acked: (offset: string, seconds: number) =>
      `${seconds === 0 ? '刚刚' : `${seconds} 秒前`}确认到偏移量 ${offset}`,
    links: {
      connect: '连接已断',
      connecting: '正在连接',
      handshake: '等待答复',
      sync: '正在接收快照',
      connected: '自认为连接正常',
    },

    legend: { rest: '已有', moving: '缺少，缓冲区还有', evicted: '缺少，已被丢弃', expired: '已丢弃' },
  },
});
