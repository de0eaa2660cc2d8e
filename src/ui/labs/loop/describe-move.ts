import type { LoopMove } from '../../../engine/labs/loop/picture';
import { defineMessages, type Language } from '../../i18n';
import { describeSettings } from './setting-words';

const messages = defineMessages({
  en: {
    usual: 'Four clients send GETs',
    show: (number: number) => `Show run ${number}`,
    reconnect: 'Open a new connection',
    clear: 'Clear the runs',
  },
  zh: {
    usual: '4 个客户端不停发送 GET',
    show: (number) => `查看第 ${number} 次运行`,
    reconnect: '重新建立连接',
    clear: '清空运行记录',
  },
});

export function describeMove(move: LoopMove, language: Language): string {
  const text = messages[language];
  if (move.kind === 'run') return describeSettings(move.changes, language) || text.usual;
  if (move.kind === 'send') return move.text;
  return move.kind === 'show' ? text.show(move.number) : text[move.kind];
}
