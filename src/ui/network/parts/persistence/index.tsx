import { formatByteSize, formatNumber, plural } from '../../../i18n';
import { bold, code, rich } from '../../../views/kit';
import type { NetworkPart } from '../../part';

const size = (bytes: string | number): string => formatByteSize(Number(bytes));
const count = (number: string | number): string => formatNumber(Number(number));
const keysIn = (number: string | number): string => plural(Number(number), 'key');

export const part: NetworkPart = {
  alarms: ['bgsave-failed', 'rewrite-failed', 'aof-fsync-delayed', 'aof-write-failed', 'aof-truncated'],
  sentences: {
    en: {
      'bgsave-started': ({ keys }, node) => rich`${bold(node)} forked a child to save ${keysIn(keys)}.`,
      'rdb-saved': ({ path, bytes }, node) =>
        rich`${bold(node)} synced a snapshot of ${size(bytes)}, and renamed it to ${code(path)}.`,
      'bgsave-failed': (_, node) => rich`${bold(node)} could not save its snapshot.`,
      'rewrite-started': ({ keys }, node) =>
        rich`${bold(node)} forked a child to write ${keysIn(keys)} as a new base for the AOF.`,
      'rewrite-done': ({ base, bytes }, node) =>
        rich`${bold(node)} switched its manifest to ${code(base)}. The AOF now takes ${size(bytes)}.`,
      'rewrite-failed': (_, node) =>
        rich`${bold(node)} could not rewrite its AOF. The old files stay in force.`,
      'aof-off': (_, node) => rich`${bold(node)} no longer logs its writes.`,
      'aof-fsync-delayed': (_, node) =>
        rich`${bold(node)} waited two seconds for an fsync, and then wrote anyway. That stalls every client.`,
      'aof-write-failed': ({ reason }, node) => rich`${bold(node)} cannot write its AOF: ${code(reason)}`,
      'aof-truncated': ({ droppedBytes }, node) =>
        rich`${bold(node)} cut ${size(droppedBytes)} of an unfinished command off the end of its AOF.`,
      'rdb-loaded': ({ keys }, node) => rich`${bold(node)} loaded ${keysIn(keys)} from its snapshot.`,
      'aof-loaded': ({ keys }, node) => rich`${bold(node)} replayed its AOF, and has ${keysIn(keys)}.`,
    },
    zh: {
      'bgsave-started': ({ keys }, node) => rich`${bold(node)} fork 出子进程，保存 ${count(keys)} 个键。`,
      'rdb-saved': ({ path, bytes }, node) =>
        rich`${bold(node)} 把 ${size(bytes)} 的快照刷盘，并改名为 ${code(path)}。`,
      'bgsave-failed': (_, node) => rich`${bold(node)} 保存快照失败。`,
      'rewrite-started': ({ keys }, node) =>
        rich`${bold(node)} fork 出子进程，把 ${count(keys)} 个键写成 AOF 的新基础文件。`,
      'rewrite-done': ({ base, bytes }, node) =>
        rich`${bold(node)} 把清单切换到 ${code(base)}，AOF 现在共 ${size(bytes)}。`,
      'rewrite-failed': (_, node) => rich`${bold(node)} 重写 AOF 失败，旧文件继续有效。`,
      'aof-off': (_, node) => rich`${bold(node)} 不再记录写命令。`,
      'aof-fsync-delayed': (_, node) =>
        rich`${bold(node)} 等 fsync 等了两秒，只好强行写入，所有客户端都被卡住。`,
      'aof-write-failed': ({ reason }, node) => rich`${bold(node)} 无法写入 AOF：${code(reason)}`,
      'aof-truncated': ({ droppedBytes }, node) =>
        rich`${bold(node)} 截掉了 AOF 末尾 ${size(droppedBytes)} 不完整的命令。`,
      'rdb-loaded': ({ keys }, node) => rich`${bold(node)} 从快照加载了 ${count(keys)} 个键。`,
      'aof-loaded': ({ keys }, node) => rich`${bold(node)} 重放了 AOF，现有 ${count(keys)} 个键。`,
    },
  },
};
