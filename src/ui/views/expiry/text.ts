import type { ReactNode } from 'react';
import type { ExpiryEvent } from '../../../engine/frames/expiry';
import type { Frame } from '../../../engine/frames/frame';
import { formatDuration, formatNumber, type Language, type Localized, plural } from '../../i18n';
import type { ViewText } from '../definition';
import { bold, code, keyName, rich } from '../kit';
import { shortTime } from '../marks/short-time';
import { censusOf } from './census';

type Round = Extract<ExpiryEvent, { kind: 'round' }>;

export function deadIn({ sample }: Round): number {
  return sample.filter((key) => key.expired).length;
}

/** Rounded down, as Redis does before it compares the share with its limit. */
export function deadPercent(dead: number, sampled: number): number {
  return sampled === 0 ? 0 : Math.floor((dead * 100) / sampled);
}

function micros(value: number, language: Language): string {
  return formatDuration(value / 1000, language);
}

function englishRound(event: Round): ReactNode {
  const { sample, stalePercentLimit: limit } = event;
  const dead = deadIn(event);
  const share = bold(`${deadPercent(dead, sample.length)}%`);
  const outcome = {
    repeat:
      sample.length === 0
        ? 'That tells it nothing, so it goes again'
        : rich`${share} is over ${limit}%, so it goes again`,
    done: rich`${share} is not over ${limit}%, so it stops`,
    'out-of-time': `Its ${micros(event.budgetMicros, 'en')} are spent, so it stops to serve clients`,
  }[event.next];
  return rich`Round ${formatNumber(event.round)} of the ${event.cycle} cycle checks ${plural(sample.length, 'key')} from bucket ${formatNumber(event.firstBucket)} on, and ${dead === 0 ? 'finds none dead' : rich`deletes the ${bold(`${dead} dead`)}`}. ${outcome} (${code('activeExpireCycle')}).`;
}

function chineseRound(event: Round): ReactNode {
  const { sample, stalePercentLimit: limit } = event;
  const dead = deadIn(event);
  const share = bold(`${deadPercent(dead, sample.length)}%`);
  const outcome = {
    repeat:
      sample.length === 0 ? '没抽到键，无从判断，再来一轮' : rich`过期比例 ${share} 超过 ${limit}%，再来一轮`,
    done: rich`过期比例 ${share} 没超过 ${limit}%，到此为止`,
    'out-of-time': `${micros(event.budgetMicros, 'zh')}的时间预算已用完，先停下来处理客户端请求`,
  }[event.next];
  return rich`${CYCLES_ZH[event.cycle]}第 ${formatNumber(event.round)} 轮从 ${formatNumber(event.firstBucket)} 号桶起抽查了 ${sample.length} 个键，${dead === 0 ? '都没过期' : rich`删掉其中${bold(`已过期的 ${dead} 个`)}`}。${outcome}（${code('activeExpireCycle')}）。`;
}

export const CYCLES_ZH = { slow: '慢周期', fast: '快周期' };

function english({ event, picture }: Frame<'expiry'>): ReactNode {
  switch (event.kind) {
    case 'set':
      return rich`${keyName(event.key)} gets a deadline ${bold(shortTime(event.at - picture.now, 'en'))} from now. No timer starts: Redis only writes the time in the expires dict (${code('setExpire')}).`;
    case 'persist':
      return rich`${keyName(event.key)} leaves the expires dict, so it stays until it is deleted or evicted (${code('removeExpire')}).`;
    case 'lazy':
      return rich`${keyName(event.key)} died ${bold(shortTime(picture.now - event.at, 'en'))} ago, but was still in memory. This lookup sees the deadline, deletes the key and goes on as if it were missing (${code('expireIfNeeded')}).`;
    case 'round':
      return englishRound(event);
    case 'cycle': {
      const sequel = event.outOfTime
        ? 'Time ran out, so fast cycles go on between commands'
        : censusOf(picture).dead > 0
          ? 'The dead keys that it missed wait for a later cycle or a lookup'
          : 'Cron starts a slow cycle in every tick';
      return rich`The ${event.cycle} cycle made ${plural(event.sampled, 'check')} in ${plural(event.rounds, 'round')} and deleted ${bold(plural(event.expired, 'key'))}, using ${micros(event.usedMicros, 'en')} of its ${micros(event.budgetMicros, 'en')}. ${sequel} (${code('activeExpireCycle')}).`;
    }
  }
}

function chinese({ event, picture }: Frame<'expiry'>): ReactNode {
  switch (event.kind) {
    case 'set':
      return rich`${keyName(event.key)} 将在 ${bold(shortTime(event.at - picture.now, 'zh'))}后过期。Redis 不会启动定时器，只是把过期时间记进过期字典（${code('setExpire')}）。`;
    case 'persist':
      return rich`${keyName(event.key)} 被移出过期字典，从此不再过期，除非被删除或淘汰（${code('removeExpire')}）。`;
    case 'lazy':
      return rich`${keyName(event.key)} 在 ${bold(shortTime(picture.now - event.at, 'zh'))}前就过期了，却还占着内存。这次查找发现后当场删除它，再按键不存在继续执行（${code('expireIfNeeded')}）。`;
    case 'round':
      return chineseRound(event);
    case 'cycle': {
      const sequel = event.outOfTime
        ? '时间用完了，剩下的由快周期在命令之间接着清理'
        : censusOf(picture).dead > 0
          ? '漏掉的过期键要等下个周期，或者等到被访问'
          : 'cron 每次运行都会开始一个慢周期';
      return rich`${CYCLES_ZH[event.cycle]}共 ${formatNumber(event.rounds)} 轮，抽查 ${formatNumber(event.sampled)} 次，删除 ${bold(`${formatNumber(event.expired)} 个键`)}，用时 ${micros(event.usedMicros, 'zh')}（预算 ${micros(event.budgetMicros, 'zh')}）。${sequel}（${code('activeExpireCycle')}）。`;
    }
  }
}

const OMITTED: Record<ExpiryEvent['kind'], Localized> = {
  set: { en: 'more deadline', zh: '次设置过期时间' },
  persist: { en: 'more removal', zh: '次移除过期时间' },
  lazy: { en: 'more lazy deletion', zh: '次惰性删除' },
  round: { en: 'more round', zh: '轮抽查' },
  cycle: { en: 'more cycle', zh: '个周期' },
};

export const text: Localized<ViewText<'expiry'>> = {
  en: {
    title: 'Expiry',
    frame: english,
    live: (picture) => {
      const { dead, isEstimate } = censusOf(picture);
      const { deadlineCount, keyCount } = picture;
      const state =
        dead === 0
          ? `None ${isEstimate ? 'in the sample ' : ''}has passed yet.`
          : rich`${bold(`${isEstimate ? 'About ' : ''}${plural(dead, 'is dead', 'are dead')}`)} but still in memory, until a lookup ${picture.expiresActively && 'or an active cycle '}comes by.`;
      return rich`${plural(deadlineCount, 'key')}${keyCount > deadlineCount && ` of ${formatNumber(keyCount)}`} ${deadlineCount === 1 ? 'has' : 'have'} a deadline. ${state}`;
    },
    note: ({ event }) => {
      if (event.kind === 'lazy') return rich`${keyName(event.key)} had expired, and was deleted on access`;
      return event.kind === 'cycle'
        ? `one cycle of active expiry deleted ${plural(event.expired, 'dead key')}`
        : null;
    },
    omitted: (kind, count) => plural(count, OMITTED[kind].en),
    empty: 'No key has a deadline. Give some a TTL to see when they die, and when Redis notices.',
    example: 'Add a dozen keys with TTLs',
  },
  zh: {
    title: '过期',
    frame: chinese,
    live: (picture) => {
      const { dead, isEstimate } = censusOf(picture);
      const state =
        dead === 0
          ? `${isEstimate ? '样本中的键' : '目前'}都还没过期。`
          : rich`${bold(`${isEstimate ? '约 ' : ''}${formatNumber(dead)} 个已经过期`)}，但仍占着内存，要等被访问${picture.expiresActively ? '或被定期删除抽到' : '时才删除'}。`;
      const { deadlineCount, keyCount } = picture;
      const some = keyCount > deadlineCount ? `中有 ${formatNumber(deadlineCount)} 个` : '';
      return rich`${formatNumber(keyCount)} 个键${some}设了过期时间。${state}`;
    },
    note: ({ event }) => {
      if (event.kind === 'lazy') return rich`${keyName(event.key)} 已过期，访问时被惰性删除`;
      return event.kind === 'cycle' ? `一次定期删除清理了 ${formatNumber(event.expired)} 个过期键` : null;
    },
    omitted: (kind, count) => `${formatNumber(count)} ${OMITTED[kind].zh}`,
    empty: '还没有键设置过期时间。加上 TTL，看看键何时过期，Redis 又何时才发现。',
    example: '添加 12 个带 TTL 的键',
  },
};
