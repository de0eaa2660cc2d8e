import type { FailoverState } from '../../../../engine/sentinel/group';
import type { Criterion, Exclusion } from '../../../../engine/sentinel/ranking';
import { defineMessages } from '../../../i18n';

export const MESSAGES = defineMessages({
  en: {
    watchesNothing: 'This Sentinel watches no master. SENTINEL MONITOR gives it one.',
    tilt: (left: string) => `In TILT for another ${left}: it listens, but concludes nothing.`,
    answer: (master: string, epoch: number) =>
      `is at ${master}: that is what it tells clients (config epoch ${epoch}).`,
    epoch: (epoch: number) => `epoch ${epoch}`,

    sdown: 'Its own opinion',
    answers: (master: string) => `${master} answers PING`,
    silent: (master: string, time: string) => `${master} has been silent for ${time}`,
    limit: (time: string) => `down after ${time}`,

    odown: 'Agreement',
    reports: (count: number, quorum: number) => `It has ${count}, and needs ${quorum}`,
    notAsking: (quorum: number) => `It asks others only after sdown; the quorum is ${quorum}`,
    itself: 'itself',
    saysDown: 'agrees',
    saysUp: 'has not agreed',
    unreachable: 'unreachable',

    election: (epoch: number) => `Election, epoch ${epoch}`,
    needs: (needed: number, voters: number) => `A leader needs ${needed} of ${voters} votes`,
    has: (votes: number, needed: number) => `It has ${votes}, and needs ${needed}`,
    votesFor: (voters: string[], candidate: string) => `${voters.join(', ')} for ${candidate}`,
    holdsOff: (time: string) => `May not stand for ${time}`,

    failover: 'Failover',
    notLeading: 'It is not leading one',
    states: {
      wait_start: 'Waiting for votes',
      select_slave: 'Ranking the replicas',
      send_slaveof_noone: 'Sending SLAVEOF NO ONE',
      wait_promotion: 'Waiting for INFO to say master',
      reconf_slaves: 'Repointing the other replicas',
      update_config: 'Switching to the new master',
    } satisfies Record<FailoverState, string>,

    rankingNow: 'If it chose now',
    rankingThen: (epoch: number) => `Its choice in epoch ${epoch}`,
    noReplicas: 'It knows of no replica.',
    verdict: 'Result',
    columns: {
      priority: 'Priority',
      offset: 'Offset',
      'run-id': 'Run id',
    } satisfies Record<Criterion, string>,
    first: 'First',
    losesOn: {
      priority: 'Higher priority number',
      offset: 'Less data',
      'run-id': 'Larger run id',
    } satisfies Record<Criterion, string>,
    excluded: {
      down: 'Out: sdown',
      disconnected: 'Out: disconnected',
      silent: 'Out: silent for 5 s',
      'priority-zero': 'Out: priority 0',
      'stale-info': 'Out until its next INFO',
      'long-unlinked': 'Out: long without its master',
    } satisfies Record<Exclusion, string>,
  },
  zh: {
    watchesNothing: '这个哨兵还没有监控任何主节点，可以用 SENTINEL MONITOR 添加。',
    tilt: (left) => `TILT 模式还剩 ${left}：只监控，不下结论。`,
    answer: (master, epoch) => `在它看来是 ${master}（配置纪元 ${epoch}），客户端来问也这样回答。`,
    epoch: (epoch) => `纪元 ${epoch}`,

    sdown: '主观下线',
    answers: (master) => `${master} 正常回复 PING`,
    silent: (master, time) => `${master} 已 ${time}无回复`,
    limit: (time) => `超过 ${time}判为下线`,

    odown: '客观下线',
    reports: (count, quorum) => `${count} 个认为下线，quorum 为 ${quorum}`,
    notAsking: (quorum) => `主观下线后才询问别人，quorum 为 ${quorum}`,
    itself: '它自己',
    saysDown: '认同',
    saysUp: '尚未认同',
    unreachable: '连不上',

    election: (epoch) => `选举（纪元 ${epoch}）`,
    needs: (needed, voters) => `当选需要 ${voters} 票中的 ${needed} 票`,
    has: (votes, needed) => `已得 ${votes} 票，需要 ${needed} 票`,
    votesFor: (voters, candidate) => `${voters.join('、')} 投给 ${candidate}`,
    holdsOff: (time) => `${time}内不能参选`,

    failover: '故障转移',
    notLeading: '没有它主持的故障转移',
    states: {
      wait_start: '等待投票',
      select_slave: '给从节点排序',
      send_slaveof_noone: '发送 SLAVEOF NO ONE',
      wait_promotion: '等待 INFO 显示 master',
      reconf_slaves: '切换其余从节点',
      update_config: '改用新的主节点',
    },

    rankingNow: '如果现在选',
    rankingThen: (epoch) => `纪元 ${epoch} 的选择`,
    noReplicas: '它不知道任何从节点。',
    verdict: '结果',
    columns: { priority: '优先级', offset: '偏移量', 'run-id': 'run id' },
    first: '第一',
    losesOn: { priority: '优先级数值更大', offset: '数据更少', 'run-id': 'run id 更大' },
    excluded: {
      down: '排除：主观下线',
      disconnected: '排除：连接已断',
      silent: '排除：5 秒无回复',
      'priority-zero': '排除：优先级为 0',
      'stale-info': '排除：等新的 INFO',
      'long-unlinked': '排除：与主节点断开太久',
    },
  },
});
