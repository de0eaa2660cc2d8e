import type { Plan, Settings, Tuning } from '../../../engine/labs/traffic/experiment';
import type { TrafficMove } from '../../../engine/labs/traffic/lab';
import { defineMessages, formatNumber, type Language } from '../../i18n';
import { NAMES, planName, tuningsOf } from './names';

/** Each says one number in a few words. */
type Amounts = Partial<Record<keyof Settings | keyof Tuning, (amount: string) => string>>;

const messages = defineMessages({
  en: {
    continue: 'Run on',
    findHotKeys: 'SCAN, and OBJECT FREQ of every key',
    experiment: (failure: string, plans: string[]) => `${failure}: ${plans.join(' vs ')}`,
    qualified: (name: string, amounts: string[]) => `${name} (${amounts.join(', ')})`,
    amounts: {
      ttlSeconds: (seconds) => `TTL ${seconds} s`,
      attackers: (count) => `${count} addresses`,
      nullTtlSeconds: (seconds) => `nulls for ${seconds} s`,
      bloomBitsPerId: (count) => `${count} bits per id`,
      bloomHashes: (count) => `k = ${count}`,
      jitterSeconds: (seconds) => `up to ${seconds} s`,
      warmPercent: (percent) => `${percent}% warmed`,
    } as Amounts,
  },
  zh: {
    continue: '继续运行',
    findHotKeys: 'SCAN 全部键，逐个执行 OBJECT FREQ',
    experiment: (failure, plans) => `${failure}：${plans.join(' 对比 ')}`,
    qualified: (name, amounts) => `${name}（${amounts.join('，')}）`,
    amounts: {
      ttlSeconds: (seconds) => `TTL ${seconds} 秒`,
      attackers: (count) => `${count} 个地址`,
      nullTtlSeconds: (seconds) => `空值存 ${seconds} 秒`,
      bloomBitsPerId: (count) => `每个 id ${count} 位`,
      bloomHashes: (count) => `${count} 个哈希`,
      jitterSeconds: (seconds) => `${seconds} 秒以内`,
      warmPercent: (percent) => `预热 ${percent}%`,
    },
  },
});

/** A name with the numbers that were chosen for it, which may be all that tells two moves apart. */
function qualify(name: string, numbers: Partial<Settings & Tuning> = {}, language: Language): string {
  const text = messages[language];
  const amounts = Object.entries(numbers).flatMap(
    ([number, value]) => text.amounts[number as keyof Amounts]?.(formatNumber(value)) ?? [],
  );
  return amounts.length === 0 ? name : text.qualified(name, amounts);
}

export function describePlan({ remedies, tuning = {} }: Plan, language: Language): string {
  const inUse = tuningsOf(remedies).filter((name) => name in tuning);
  const numbers = Object.fromEntries(inUse.map((name) => [name, tuning[name]]));
  return qualify(planName(remedies, language), numbers, language);
}

export function describeMove(move: TrafficMove, language: Language): string {
  const [text, names] = [messages[language], NAMES[language]];
  if (!('experiment' in move)) return text[move.kind];
  const { failure, attack = 'random', settings, plans } = move.experiment;
  return text.experiment(
    qualify(failure === 'penetration' ? names.attacks[attack] : names.failures[failure], settings, language),
    plans.map((plan) => describePlan(plan, language)),
  );
}
