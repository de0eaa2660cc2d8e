import type { ReactNode } from 'react';
import type { ClusterMilestones, MilestoneKind } from '../../../../engine/cluster/milestones';
import { formatDuration, plural } from '../../../i18n';
import { bold, code, rich } from '../../../views/kit/rich';
import type { Sentences } from '../../part';

type ClusterSentences = {
  [Kind in MilestoneKind]: (details: ClusterMilestones[Kind], self: string) => ReactNode;
};

/** The compiler rejects a missing sentence, or a detail that its milestone does not have. */
function defineSentences(sentences: ClusterSentences): Sentences {
  return sentences as unknown as Sentences;
}

const ranges = (slots: string): string => slots.replaceAll('-', '–').replaceAll(' ', ', ');
const slotsInEnglish = (slots: string): string => `${/\D/.test(slots) ? 'slots' : 'slot'} ${ranges(slots)}`;

export const ENGLISH = defineSentences({
  met: ({ node }, self) => `${self} has shaken hands with ${node}. Gossip introduces it to the rest.`,
  forgot: ({ node }, self) => `${self} forgets ${node}, and ignores gossip about it for a minute.`,
  suspects: ({ node, timeoutMs }, self) =>
    rich`${self} marks ${bold(node)} ${code('PFAIL')}: no answer for ${formatDuration(timeoutMs, 'en')}. That is only its own opinion.`,
  'marks-failed': ({ node, reports, masters }, self) =>
    rich`${self} counts ${reports} of ${masters} masters that cannot reach ${bold(node)}. That is a majority, so it broadcasts ${code('FAIL')}.`,
  'hears-failed': ({ node, by }, self) => rich`${self} hears from ${by} that ${node} is ${code('FAIL')}.`,
  'clears-failure': ({ node }, self) => `${self} hears from ${node} again, and clears its mark.`,
  'cluster-up': (_, self) => rich`${self} finds every slot served: ${code('cluster_state:ok')}.`,
  'cluster-down': ({ reason }, self) =>
    rich`${self} answers ${code('CLUSTERDOWN')}: ${
      {
        unassigned: 'some slots have no owner.',
        'owner-failed': 'the owner of some slots has failed.',
        minority: 'it cannot reach a majority of the masters.',
      }[reason]
    }`,
  'election-planned': ({ node, delayMs, rank }, self) =>
    delayMs === 0
      ? `${self} stands at once to replace ${node}, as it was told to.`
      : `${self} will stand to replace ${node} in ${formatDuration(delayMs, 'en')}. ` +
        (rank === 0
          ? 'No replica has more of the stream.'
          : `It waits for ${plural(rank, 'fresher replica')}.`),
  'too-stale': ({ node }, self) =>
    `${self} will not stand: its link to ${node} has been down too long, or was never up.`,
  'election-started': ({ epoch }, self) =>
    rich`${self} asks the masters for their votes in epoch ${bold(epoch)}.`,
  votes: ({ node, epoch }, self) => `${self} gives ${node} its one vote of epoch ${epoch}.`,
  'refuses-vote': ({ node, epoch, reason }, self) =>
    `${self} does not vote for ${node} in epoch ${epoch}: ` +
    {
      'old-epoch': 'that epoch is over.',
      'already-voted': 'it has voted already.',
      'master-is-up': 'it does not know that master to have failed.',
      'voted-lately': 'it voted on that master less than two node timeouts ago.',
      'stale-slots': 'those slots have a newer owner.',
    }[reason],
  promoted: ({ node, epoch, votes, slots }, self) =>
    rich`${bold(self)} replaces ${node} ${votes === 0 ? 'without an election' : `with ${plural(votes, 'vote')}`}, and claims ${slotsInEnglish(slots)} with config epoch ${bold(epoch)}.`,
  follows: ({ node, reason }, self) =>
    `${self} becomes a replica of ${node}` +
    {
      told: '.',
      'slots-lost': ', which has taken the last slot of its shard.',
      'master-demoted': ', as its own master has.',
      orphan: ', which has no working replica left.',
    }[reason],
  'pauses-for-failover': ({ node }, self) =>
    `${self} holds back writes, so that ${node} can catch up and take over.`,
  'manual-failover-timed-out': (_, self) => `${self} gives up the manual failover after 5 seconds.`,
  'epoch-collision': ({ node, epoch }, self) =>
    `${self} has the same config epoch as ${node} and the smaller id, so it moves on to ${epoch}.`,
  'learns-owner': ({ node, slots, epoch }, self) =>
    `${self} now maps ${slotsInEnglish(slots)} to ${node}, whose config epoch ${epoch} is the newer.`,
  importing: ({ node, slot }, self) =>
    rich`${self} is importing slot ${bold(slot)} from ${node}, and serves it only after ${code('ASKING')}.`,
  migrating: ({ node, slot }, self) =>
    rich`${self} is migrating slot ${bold(slot)} to ${node}, and answers ${code('ASK')} for keys that it lacks.`,
  imported: ({ slot, epoch }, self) =>
    rich`${bold(self)} claims slot ${bold(slot)} with config epoch ${epoch}, the highest that it knows, and tells everyone.`,
  'keys-migrated': ({ node, count }, self) =>
    `${self} deletes ${plural(count, 'key')}, now that ${node} has confirmed the copy.`,
});

export const CHINESE = defineSentences({
  met: ({ node }, self) => `${self} 与 ${node} 握手成功，其余节点会通过 Gossip 认识它。`,
  forgot: ({ node }, self) => `${self} 删除了 ${node}，一分钟内不理会关于它的 Gossip。`,
  suspects: ({ node, timeoutMs }, self) =>
    rich`${self} 把 ${bold(node)} 标为 ${code('PFAIL')}：${formatDuration(timeoutMs, 'zh')}没有回复。这只是它一家之言。`,
  'marks-failed': ({ node, reports, masters }, self) =>
    rich`${self} 统计到 ${masters} 个主节点中有 ${reports} 个连不上 ${bold(node)}，已过半，于是广播 ${code('FAIL')}。`,
  'hears-failed': ({ node, by }, self) => rich`${self} 收到 ${by} 的广播，把 ${node} 标为 ${code('FAIL')}。`,
  'clears-failure': ({ node }, self) => `${self} 又收到了 ${node} 的回复，清除下线标记。`,
  'cluster-up': (_, self) => rich`${self} 看到所有槽都有节点负责：${code('cluster_state:ok')}。`,
  'cluster-down': ({ reason }, self) =>
    rich`${self} 开始返回 ${code('CLUSTERDOWN')}：${
      {
        unassigned: '有些槽没有节点负责。',
        'owner-failed': '有些槽的主节点已下线。',
        minority: '它连不上过半的主节点。',
      }[reason]
    }`,
  'election-planned': ({ node, delayMs, rank }, self) =>
    delayMs === 0
      ? `${self} 按命令立即发起选举，接替 ${node}。`
      : `${self} 将在 ${formatDuration(delayMs, 'zh')}后发起选举，接替 ${node}。` +
        (rank === 0 ? '没有从节点的数据比它新。' : `它要让数据更新的 ${rank} 个从节点先选。`),
  'too-stale': ({ node }, self) => `${self} 不参选：它与 ${node} 断开太久，或者从未连上。`,
  'election-started': ({ epoch }, self) => rich`${self} 在纪元 ${bold(epoch)} 向各主节点拉票。`,
  votes: ({ node, epoch }, self) => `${self} 把纪元 ${epoch} 唯一的一票投给了 ${node}。`,
  'refuses-vote': ({ node, epoch, reason }, self) =>
    `${self} 在纪元 ${epoch} 不给 ${node} 投票：` +
    {
      'old-epoch': '这个纪元已经过去。',
      'already-voted': '票已经投过了。',
      'master-is-up': '在它看来那个主节点没有下线。',
      'voted-lately': '距上次为那个主节点投票还不到两倍节点超时。',
      'stale-slots': '那些槽已有更新的归属。',
    }[reason],
  promoted: ({ node, epoch, votes, slots }, self) =>
    rich`${bold(self)} ${votes === 0 ? '未经选举' : `以 ${votes} 票`}接替 ${node}，用配置纪元 ${bold(epoch)} 宣告自己负责槽 ${ranges(slots)}。`,
  follows: ({ node, reason }, self) =>
    `${self} 成为 ${node} 的从节点` +
    {
      told: '。',
      'slots-lost': '：本分片最后一个槽也归了它。',
      'master-demoted': '：原来的主节点也成了它的从节点。',
      orphan: '：那个主节点已经没有可用的从节点。',
    }[reason],
  'pauses-for-failover': ({ node }, self) => `${self} 暂停写入，等 ${node} 追平后接替自己。`,
  'manual-failover-timed-out': (_, self) => `手动故障转移 5 秒内没有完成，${self} 放弃了。`,
  'epoch-collision': ({ node, epoch }, self) =>
    `${self} 与 ${node} 的配置纪元相同，它的 ID 较小，于是改用 ${epoch}。`,
  'learns-owner': ({ node, slots, epoch }, self) =>
    `${self} 把槽 ${ranges(slots)} 改记到 ${node} 名下：它的配置纪元 ${epoch} 更新。`,
  importing: ({ node, slot }, self) =>
    rich`${self} 开始从 ${node} 导入槽 ${bold(slot)}，只接待先发了 ${code('ASKING')} 的请求。`,
  migrating: ({ node, slot }, self) =>
    rich`${self} 开始把槽 ${bold(slot)} 迁往 ${node}，本地找不到的键返回 ${code('ASK')}。`,
  imported: ({ slot, epoch }, self) =>
    rich`${bold(self)} 用它所知最大的配置纪元 ${epoch} 宣告自己负责槽 ${bold(slot)}，并通知所有节点。`,
  'keys-migrated': ({ node, count }, self) => `${node} 确认收到后，${self} 删除了本地的 ${count} 个键。`,
});
