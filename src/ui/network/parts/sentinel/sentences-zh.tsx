import { formatDuration, formatNumber } from '../../../i18n';
import { bold, code, rich } from '../../../views/kit/rich';
import { underTheirNames } from './sentences';

const time = (ms: string | number): string => formatDuration(Number(ms), 'zh');

export const CHINESE = underTheirNames({
  '+monitor': ({ node, group, quorum }, self) =>
    rich`${self} 开始监控 ${node}，名为 ${code(group)}，quorum 为 ${quorum}。`,
  '-monitor': ({ group }, self) => rich`${self} 不再监控 ${code(group)}。`,
  '+set': ({ setting }, self) => rich`${self} 改为 ${code(setting)}，其他哨兵不受影响。`,
  '+reset-master': ({ group }, self) =>
    rich`${self} 忘掉了 ${code(group)} 的从节点和哨兵，还在线的会被重新发现。`,
  '+slave': ({ node }, self) => `${self} 把 ${node} 记为从节点。`,
  '+sentinel': ({ node }, self) => `${self} 通过 hello 消息发现了 ${node}。`,
  '+sentinel-address-switch': ({ to }, self) => `${self} 发现一个已知的哨兵换了地址：${to}。`,
  '+sentinel-address-update': ({ node }, self) => `${self} 把 ${node} 的新地址同步给它监控的其他主节点。`,
  '+sentinel-invalid-addr': ({ node }, self) => `${self} 发现 ${node} 换了 ID，删掉了旧记录。`,
  '+reboot': ({ node }, self) => `${self} 在 ${node} 的 INFO 里看到了新的 run id：它重启过。`,

  '+sdown': ({ node, downAfterMs }, self) =>
    downAfterMs === undefined
      ? rich`${self} 判定 ${bold(node)} 主观下线：它虽有回复，却长时间无法充当主节点。`
      : rich`${self} 判定 ${bold(node)} 主观下线：PING 已有 ${time(downAfterMs)}没得到有效回复。`,
  '-sdown': ({ node }, self) => `${self} 又收到了 ${node} 的回复。`,
  '+odown': ({ node, reports, quorum }, self) =>
    rich`${self} 统计到 ${bold(reports)} 个哨兵连不上 ${bold(node)}，达到 quorum（${quorum}）：客观下线。`,
  '-odown': ({ node }, self) => `${self} 发现认为 ${node} 下线的哨兵已不足 quorum。`,
  '+tilt': ({ gapMs, periodMs }, self) =>
    `${self} 发现两次定时任务间隔了 ${time(gapMs)}，不再相信自己的时钟，${time(periodMs)}内只监控、不下结论。`,
  '-tilt': (_, self) => `${self} 退出 TILT 模式。`,

  '+new-epoch': ({ epoch }, self) => `${self} 进入纪元 ${epoch}。`,
  '+try-failover': ({ epoch }, self) => rich`${bold(self)} 在纪元 ${epoch} 发起竞选。`,
  '+vote-for-leader': ({ node, epoch }, self) =>
    rich`${self} 把纪元 ${epoch} 唯一的一票投给了 ${bold(node ?? '自己')}。`,
  '+elected-leader': ({ votes, voters, needed, epoch, forced }, self) =>
    forced
      ? rich`${bold(self)} 收到 ${code('SENTINEL FAILOVER')}，不经选举就成为纪元 ${epoch} 的 Leader。`
      : rich`${bold(self)} 当选纪元 ${epoch} 的 Leader：${voters} 票中得 ${votes} 票，需要 ${needed} 票。`,
  '-failover-abort-not-elected': ({ votes, voters, needed }, self) =>
    rich`${self} 竞选失败：${voters} 票中只得 ${bold(votes)} 票，需要 ${needed} 票。`,

  '+failover-state-select-slave': (_, self) => `${self} 开始给从节点排序。`,
  '+selected-slave': ({ node, by, priority, offset }, self) =>
    rich`${self} 选中 ${bold(node)}：${
      {
        priority: `它的优先级数值（${priority}）最小`,
        offset: `优先级相同，它的复制偏移量（${formatNumber(Number(offset))}）最大`,
        'run-id': '优先级和偏移量都相同，它的 run id 最小',
      }[by] ?? '其他从节点都不符合条件'
    }。`,
  '-failover-abort-no-good-slave': (_, self) => `${self} 放弃故障转移：没有符合条件的从节点。`,
  '+failover-state-send-slaveof-noone': ({ node }, self) => `${self} 准备提升 ${node}。`,
  '+failover-state-wait-promotion': ({ node }, self) =>
    rich`${self} 向 ${node} 发送 ${code('SLAVEOF NO ONE')}，然后盯着它的 INFO。`,
  '-failover-abort-slave-timeout': (_, self) =>
    rich`${self} 放弃故障转移：选中的从节点没能在 ${code('failover-timeout')} 内变成主节点。`,
  '+promoted-slave': ({ node, epoch }, self) =>
    rich`${self} 确认 ${bold(node)} 已是主节点，带着配置纪元 ${epoch} 广播出去。`,

  '+failover-state-reconf-slaves': ({ parallelSyncs }, self) =>
    `${self} 开始切换其余从节点，每次 ${parallelSyncs} 个。`,
  '+slave-reconf-sent': ({ node, to }, self) => `${self} 让 ${node} 改为复制 ${to}。`,
  '+slave-reconf-sent-be': ({ node, to }, self) => `${self} 让 ${node} 改为复制 ${to}，不再等待结果。`,
  '+slave-reconf-inprog': ({ node }, self) => `${self} 看到 ${node} 已指向新的主节点。`,
  '+slave-reconf-done': ({ node }, self) => `${self} 看到 ${node} 已完成同步。`,
  '-slave-reconf-sent-timeout': ({ node }, self) => `${self} 不再等待 ${node} 切换。`,
  '+failover-end-for-timeout': (_, self) =>
    rich`${self} 切换从节点的用时超过了 ${code('failover-timeout')}。`,
  '+failover-end': (_, self) => `${self} 结束故障转移。`,

  '+config-update-from': ({ node, epoch }, self) =>
    `${self} 从 ${node} 收到配置纪元 ${epoch}，比自己的新，于是采纳。`,
  '+switch-master': ({ from, to }, self) => rich`${self} 把主节点从 ${from} 换成了 ${bold(to)}。`,
  '+convert-to-slave': ({ node, to }, self) =>
    rich`${self} 发现 ${bold(node)} 仍自称主节点，把它降为 ${to} 的从节点。`,
  '+fix-slave-config': ({ node, to }, self) => `${self} 发现 ${node} 跟错了主节点，让它改为复制 ${to}。`,
});
