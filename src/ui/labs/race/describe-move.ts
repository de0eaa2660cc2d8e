import type { RaceMove } from '../../../engine/labs/race/move';
import type { Bounds, Fault, Turn } from '../../../engine/labs/race/turn';
import { defineMessages, type Language } from '../../i18n';
import { MESSAGES } from './messages';
import { SCENARIO_TEXTS } from './scenario-texts';

const TEXTS = defineMessages({
  en: {
    step: (thread: string) => `Step ${thread}`,
    pause: (client: string) => `Pause ${client}`,
    resume: (client: string) => `Resume ${client}`,
    crash: (client: string) => `Crash ${client}`,
    stop: (node: number) => `Stop Redis ${node}`,
    restart: (node: number) => `Restart Redis ${node}`,
    pass: 'Let time pass',
    replicate: 'Deliver to the replica',
    failover: 'Fail over',
    partition: 'Partition',
    heal: 'Heal the network',
    open: (title: string) => `Scenario: ${title}`,
    edit: (script: string) => `Edit ${script}`,
    search: (bounds: string) => `Find the race, with ${bounds}`,
    continue: 'Search on',
    cancel: 'Cancel the search',
  },
  zh: {
    step: (thread) => `单步 ${thread}`,
    pause: (client) => `暂停 ${client}`,
    resume: (client) => `恢复 ${client}`,
    crash: (client) => `让 ${client} 崩溃`,
    stop: (node) => `让 Redis ${node} 宕机`,
    restart: (node) => `重启 Redis ${node}`,
    pass: '让时间流逝',
    replicate: '同步到从节点',
    failover: '主从切换',
    partition: '网络分区',
    heal: '恢复网络',
    open: (title) => `场景：${title}`,
    edit: (script) => `修改 ${script}`,
    search: (bounds) => `找出竞态（${bounds}）`,
    continue: '继续搜索',
    cancel: '取消搜索',
  },
});

export function describeTurn(turn: Turn, language: Language): string {
  const text = TEXTS[language];
  if ('thread' in turn) return text.step(turn.thread);
  if ('client' in turn) return text[turn.kind](turn.client);
  return 'node' in turn ? text[turn.kind](turn.node) : text[turn.kind];
}

export function describeBounds(bounds: Bounds, language: Language): string {
  const text = MESSAGES[language];
  const allowed = (Object.entries(bounds) as [Fault, number][]).filter(([, count]) => count > 0);
  return text.bounds(allowed.map(([fault, count]) => text.faults[fault](count)));
}

function describeTurns(turns: Turn[], language: Language): string {
  const runs: { label: string; count: number }[] = [];
  for (const label of turns.map((turn) => describeTurn(turn, language))) {
    if (runs.at(-1)?.label === label) runs.at(-1)!.count++;
    else runs.push({ label, count: 1 });
  }
  return runs.map(({ label, count }) => (count > 1 ? `${label} ×${count}` : label)).join(' → ');
}

export function describeMove(move: RaceMove, language: Language): string {
  const text = TEXTS[language];
  switch (move.kind) {
    case 'open':
      return text.open(SCENARIO_TEXTS[language][move.scenario][0]);
    case 'schedule':
      return describeTurns(move.turns, language) || MESSAGES[language].startOver;
    case 'edit':
      return text.edit(move.script);
    case 'search':
      return move.bounds ? text.search(describeBounds(move.bounds, language)) : MESSAGES[language].find;
    default:
      return text[move.kind];
  }
}
