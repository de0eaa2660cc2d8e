import type { ReactNode } from 'react';
import type { ReplicationMilestones } from '../../../../engine/replication/milestones';
import { formatByteSize, formatDuration, formatNumber } from '../../../i18n';
import { bold, code, rich } from '../../../views/kit/rich';
import { shortId } from './positions';

type ReplicationSentences = {
  [Kind in keyof ReplicationMilestones]: (details: ReplicationMilestones[Kind], self: string) => ReactNode;
};

const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

export const ENGLISH: ReplicationSentences = {
  following: ({ master }, self) => rich`${self} is now a replica of ${bold(master)}, and connects to it.`,
  promoted: ({ offset, id, previousId }, self) =>
    rich`${bold(self)} is now a master, with the new ID ${code(shortId(id))}. It still honours ${code(shortId(previousId))} up to offset ${formatNumber(offset)}.`,
  'full-resync': ({ replica, reason, offset, oldestOffset }, self) => {
    const has = formatNumber(offset);
    const why = {
      'no-history': 'it has no position to resume from',
      'other-history': 'it asked under a replication ID that is unknown here',
      diverged: `at offset ${has} it has writes from after their histories parted`,
      'behind-backlog': `it stopped at offset ${has}, and the backlog goes back only to ${formatNumber(oldestOffset)}`,
      ahead: `at offset ${has} it is ahead of the master`,
    }[reason];
    return rich`${self} must give ${replica} a ${bold('full sync')}: ${why}.`;
  },
  'partial-resync': ({ replica, offset, bytes }, self) =>
    rich`${self} answers ${code('+CONTINUE')}: ${replica} resumes at offset ${formatNumber(offset)}, and gets ${bold(counted(bytes, 'byte'))} from the backlog.`,
  'snapshot-started': ({ replicas, offset, target }, self) =>
    rich`${self} answers ${code('+FULLRESYNC')} and forks. The child writes the data as of offset ${formatNumber(offset)} ${target === 'disk' ? 'to a file, for' : 'straight to'} ${counted(replicas, 'replica')}.`,
  'snapshot-loaded': ({ master, bytes, keys, droppedKeys }, self) =>
    rich`${self} ${droppedKeys > 0 && `drops its ${counted(droppedKeys, 'key')} and `}loads ${bold(counted(keys, 'key'))} from the snapshot of ${master} (${formatByteSize(bytes)}).`,
  'sync-refused': ({ master, error }, self) =>
    rich`${self} cannot sync with ${master}, and will try every second: ${code(error)}`,
  'master-lost': ({ master, reason }, self) =>
    reason === 'timeout'
      ? rich`${self} has heard nothing from ${bold(master)} for ${code('repl-timeout')}. It hangs up, and tries to reconnect.`
      : rich`${self} has lost its link to ${bold(master)}. It keeps its data and offset, and tries to reconnect.`,
  'replica-lost': ({ replica, reason }, self) =>
    ({
      closed: rich`${self} has lost its link to ${bold(replica)}.`,
      timeout: rich`${self} drops ${bold(replica)}, which has been silent for ${code('repl-timeout')}.`,
      'output-limit': rich`${self} drops ${bold(replica)}: the writes waiting for it passed ${code('client-output-buffer-limit')}.`,
    })[reason],
  'backlog-freed': ({ seconds }, self) =>
    `${self} frees its backlog after ${formatDuration(seconds * 1000, 'en')} without a replica, and takes a new ID.`,
  'writes-refused': ({ good, needed }, self) =>
    rich`${self} ${bold('refuses writes')}: it has heard lately from ${counted(good, 'replica')}, and needs ${needed}.`,
  'writes-resumed': ({ good }, self) =>
    `${self} accepts writes: it has heard lately from ${counted(good, 'replica')}.`,
  'shutdown-waits': ({ replicas, seconds }, self) =>
    rich`${bold(self)} is told to shut down. It pauses writes, and first gives ${counted(replicas, 'replica')} up to ${seconds} s to catch up.`,
  'failover-started': ({ offset }, self) =>
    `${self} pauses writes until a replica has acknowledged offset ${formatNumber(offset)}.`,
  'failover-aborted': ({ reason }, self) =>
    rich`${self} stays the master, and takes writes again: ${code(reason)}`,
};

export const CHINESE: ReplicationSentences = {
  following: ({ master }, self) => rich`${self} 成为 ${bold(master)} 的从节点，开始连接。`,
  promoted: ({ offset, id, previousId }, self) =>
    rich`${bold(self)} 成为主节点，换用新 ID ${code(shortId(id))}；旧 ID ${code(shortId(previousId))} 在偏移量 ${formatNumber(offset)} 之前仍然有效。`,
  'full-resync': ({ replica, reason, offset, oldestOffset }, self) => {
    const has = formatNumber(offset);
    const why = {
      'no-history': '它没有可以续传的位置',
      'other-history': '它报上的复制 ID 这里不认识',
      diverged: `它的偏移量是 ${has}，里面有两边历史分叉之后的写入`,
      'behind-backlog': `它停在偏移量 ${has}，而积压缓冲区最早只到 ${formatNumber(oldestOffset)}`,
      ahead: `它的偏移量 ${has} 比主节点还大`,
    }[reason];
    return rich`${self} 要对 ${replica} 做${bold('全量同步')}：${why}。`;
  },
  'partial-resync': ({ replica, offset, bytes }, self) =>
    rich`${self} 回复 ${code('+CONTINUE')}：${replica} 从偏移量 ${formatNumber(offset)} 续传，只需从积压缓冲区补发 ${bold(`${formatNumber(bytes)} 字节`)}。`,
  'snapshot-started': ({ replicas, offset, target }, self) =>
    rich`${self} 回复 ${code('+FULLRESYNC')} 并 fork。子进程把偏移量 ${formatNumber(offset)} 处的数据${target === 'disk' ? '先写成文件，再发给' : '直接发给'} ${replicas} 个从节点。`,
  'snapshot-loaded': ({ master, bytes, keys, droppedKeys }, self) =>
    rich`${self} ${droppedKeys > 0 && `清空原有的 ${formatNumber(droppedKeys)} 个键，`}从 ${master} 的快照（${formatByteSize(bytes)}）加载了 ${bold(`${formatNumber(keys)} 个键`)}。`,
  'sync-refused': ({ master, error }, self) =>
    rich`${self} 无法与 ${master} 同步，之后每秒重试一次：${code(error)}`,
  'master-lost': ({ master, reason }, self) =>
    reason === 'timeout'
      ? rich`${self} 超过 ${code('repl-timeout')} 没收到 ${bold(master)} 的任何数据，断开重连。`
      : rich`${self} 与 ${bold(master)} 的连接断了。它保留数据和偏移量，开始重连。`,
  'replica-lost': ({ replica, reason }, self) =>
    ({
      closed: rich`${self} 与 ${bold(replica)} 的连接断了。`,
      timeout: rich`${self} 断开了 ${bold(replica)}：它超过 ${code('repl-timeout')} 没有回应。`,
      'output-limit': rich`${self} 断开了 ${bold(replica)}：等着发给它的写命令超过了 ${code('client-output-buffer-limit')}。`,
    })[reason],
  'backlog-freed': ({ seconds }, self) =>
    `${self} 已有 ${formatDuration(seconds * 1000, 'zh')}没有从节点，释放积压缓冲区并换了新 ID。`,
  'writes-refused': ({ good, needed }, self) =>
    rich`${self} ${bold('拒绝写入')}：最近有回应的从节点只有 ${good} 个，至少需要 ${needed} 个。`,
  'writes-resumed': ({ good }, self) => `${self} 接受写入：最近有回应的从节点有 ${good} 个。`,
  'shutdown-waits': ({ replicas, seconds }, self) =>
    rich`${bold(self)} 准备关闭：先暂停写入，最多等 ${seconds} 秒，让 ${replicas} 个从节点追平。`,
  'failover-started': ({ offset }, self) =>
    `${self} 暂停写入，等从节点确认到偏移量 ${formatNumber(offset)}。`,
  'failover-aborted': ({ reason }, self) => rich`${self} 仍是主节点，恢复写入：${code(reason)}`,
};
