import type { TrafficMove } from '../../../engine/labs/traffic/lab';
import { defineMessages, type Language } from '../../i18n';
import { NAMES, planName } from './names';

const messages = defineMessages({
  en: {
    continue: 'Run on',
    findHotKeys: 'SCAN, and OBJECT FREQ of every key',
    experiment: (failure: string, plans: string[]) => `${failure}: ${plans.join(' vs ')}`,
  },
  zh: {
    continue: '继续运行',
    findHotKeys: 'SCAN 全部键，逐个执行 OBJECT FREQ',
    experiment: (failure, plans) => `${failure}：${plans.join(' 对比 ')}`,
  },
});

export function describeMove(move: TrafficMove, language: Language): string {
  const [text, names] = [messages[language], NAMES[language]];
  if (!('experiment' in move)) return text[move.kind];
  const { failure, attack = 'random', plans } = move.experiment;
  return text.experiment(
    failure === 'penetration' ? names.attacks[attack] : names.failures[failure],
    plans.map(({ remedies }) => planName(remedies, language)),
  );
}
