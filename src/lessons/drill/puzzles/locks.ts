import { textAt } from '../../data-types/contents';
import { advance, KEY_LIST } from '../../kit';
import type { Generator } from './draft';

export const lockHolder: Generator = (dice) => {
  const leaseMs = dice.between(2, 4) * 1000;
  const take = (token: string): string => `SET lock ${token} NX PX ${leaseMs}`;
  const release = dice.pick([['DEL lock'], []]);
  return {
    script: [
      take('a'),
      advance(leaseMs + dice.pick([-1000, 1000])),
      `2> ${take('b')}`,
      ...release,
      `3> ${take('c')}`,
    ],
    answer: (seen) => textAt(seen, 'lock') ?? '(nil)',
    stage: KEY_LIST,
    question: { en: 'Whose token is in `lock` at the end?', zh: '最后 `lock` 里是谁的 token？' },
    options: ['a', 'b', 'c', '(nil)'],
    why: {
      en: '`NX` writes only if the key is absent, and an expired key is absent. A plain `DEL` removes the lock whoever holds it by then.',
      zh: '`NX` 只在键不存在时写入，过期的键就算不存在。直接 `DEL` 则不管锁此刻是谁的，一律删掉。',
    },
  };
};
