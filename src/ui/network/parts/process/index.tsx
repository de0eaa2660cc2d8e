import { formatDuration } from '../../../i18n';
import { bold, code, rich } from '../../../views/kit';
import type { NetworkPart } from '../../part';

function listed(addresses: string | number, separator: string): string {
  return String(addresses).replaceAll(' ', separator);
}

export const part: NetworkPart = {
  alarms: ['killed', 'power-cut', 'paused', 'partitioned', 'start-failed'],
  reliefs: ['resumed', 'rejoined'],
  sentences: {
    en: {
      'set-up': ({ name }) =>
        ({
          replicas: 'The replicas are set up, and in sync with their master.',
          sentinels: 'The replicas are in sync, and the Sentinels have found them and each other.',
          cluster: 'The cluster is set up: every slot has a master, and every master a replica.',
        })[name],
      started: (_, node) => rich`${bold(node)} has started.`,
      'start-failed': ({ message }, node) => rich`${bold(node)} refused to start: ${code(message)}`,
      exited: ({ status }, node) =>
        status === 0
          ? rich`${bold(node)} has shut down cleanly.`
          : rich`${bold(node)} gave up, with exit status ${status}.`,
      killed: (_, node) =>
        rich`${bold(node)} was killed. Its memory is gone, and its connections are reset at once.`,
      'power-cut': (_, node) =>
        rich`${bold(node)} lost power. It says nothing, so only a timeout can tell the others.`,
      paused: (_, node) => rich`${bold(node)} is frozen. Its connections stay open, but nothing is answered.`,
      resumed: (_, node) => rich`${bold(node)} runs again, and reads what came meanwhile.`,
      partitioned: ({ others }, node) =>
        others === ''
          ? rich`${bold(node)} is cut off. It keeps running, but nothing gets in or out.`
          : rich`${bold(node)} is cut off together with ${listed(others, ', ')}. They reach only each other.`,
      rejoined: (_, node) =>
        rich`${bold(node)} can be reached again. What was held up on open connections now arrives.`,
      delayed: ({ ms }, node) =>
        ms === 0
          ? rich`${bold(node)} is no longer delayed.`
          : rich`All that ${bold(node)} sends or receives now takes ${formatDuration(Number(ms), 'en')} longer.`,
    },
    zh: {
      'set-up': ({ name }) =>
        ({
          replicas: '主从搭建完成，从节点已与主节点同步。',
          sentinels: '主从已同步，哨兵也发现了从节点和彼此。',
          cluster: '集群搭建完成：每个槽都有主节点，每个主节点都有从节点。',
        })[name],
      started: (_, node) => rich`${bold(node)} 已启动。`,
      'start-failed': ({ message }, node) => rich`${bold(node)} 启动失败：${code(message)}`,
      exited: ({ status }, node) =>
        status === 0 ? rich`${bold(node)} 已正常关闭。` : rich`${bold(node)} 异常退出，退出码 ${status}。`,
      killed: (_, node) => rich`${bold(node)} 的进程被杀掉：内存里的数据没了，连接立刻被重置。`,
      'power-cut': (_, node) => rich`${bold(node)} 断电了。它不会发出任何通知，其他节点只能靠超时发现。`,
      paused: (_, node) => rich`${bold(node)} 卡住了：连接还在，但不作任何应答。`,
      resumed: (_, node) => rich`${bold(node)} 恢复运行，开始处理这期间积压的数据。`,
      partitioned: ({ others }, node) =>
        others === ''
          ? rich`${bold(node)} 被隔离：它还在运行，但消息进不来也出不去。`
          : rich`${bold(node)} 和 ${listed(others, '、')} 一起被隔离，只能彼此通信。`,
      rejoined: (_, node) => rich`${bold(node)} 的网络恢复了，未断开的连接上积压的数据随即送达。`,
      delayed: ({ ms }, node) =>
        ms === 0
          ? rich`${bold(node)} 不再有额外延迟。`
          : rich`${bold(node)} 收发的每条消息都要多花 ${formatDuration(Number(ms), 'zh')}。`,
    },
  },
};
