import type { ReactNode } from 'react';
import type { Candidate, EvictionEvent, EvictionPicture, Order } from '../../../engine/frames/eviction';
import type { Frame } from '../../../engine/frames/frame';
import { formatByteSize as bytes, formatNumber, formatPercent, type Localized, plural } from '../../i18n';
import type { ViewText } from '../definition';
import { bold, code, keyName, list, rich } from '../kit';
import { formatMeasure, hasPool, isSameKey, verdictOn } from './policy';

export const EXACT: Localized<Record<Order, string>> = {
  en: { LRU: 'Exact LRU', LFU: 'Exact LFU', TTL: 'Exact TTL order' },
  zh: { LRU: '精确 LRU', LFU: '精确 LFU', TTL: '精确 TTL 排序' },
};

const PERFORM = code('performEvictions');
const POPULATE = code('evictionPoolPopulate');

function names(candidates: Candidate[]): ReactNode[] {
  return candidates.map(({ key }) => keyName(key));
}

/** Within this span, the one-second LRU clock gives all keys at most three different idle times. */
const NEARLY_AT_ONCE_MS = 2000;

function tallyCause(
  picture: EvictionPicture,
  tally: { usedWithinMs: number },
): 'chance' | 'clock' | 'samples' {
  if (!hasPool(picture)) return 'chance';
  const isBlurred = picture.order === 'LRU' && picture.keyCount > 1 && tally.usedWithinMs < NEARLY_AT_ONCE_MS;
  return isBlurred ? 'clock' : 'samples';
}

function englishEviction(picture: EvictionPicture, victim: Candidate): ReactNode {
  const { order } = picture;
  const measure = formatMeasure(victim.measure, victim.order, 'en');
  const best = {
    LRU: `idlest (${measure})`,
    LFU: `least used (counter ${measure})`,
    TTL: `first to expire (${measure})`,
  }[victim.order];
  const [ideal = victim] = picture.keys;
  const other = rich`would take ${isSameKey(ideal, victim) ? 'the same key' : keyName(ideal.key)}`;
  const comparison = {
    same: other,
    leftover: rich`${other}; the pool still holds scores from the previous policy`,
    tie: rich`${other}, which ties with it`,
    stale: rich`${other}: the victim was used after it was sampled`,
    coarse: rich`${other}, but ${order === 'LFU' ? 'the 8-bit counter' : 'the one-second LRU clock'} is too coarse to tell`,
    outdated: rich`${other}, whose score in the pool is out of date`,
    unseen: rich`${other}, which is not in the pool`,
    random: other,
  }[verdictOn(picture, victim)];
  const reason = hasPool(picture) ? `the pool’s ${best}` : 'drawn at random';
  return rich`The victim is ${keyName(victim.key)}, ${reason}. ${EXACT.en[order]} ${comparison} (${hasPool(picture) ? PERFORM : code('dictGetRandomKey')}).`;
}

function chineseEviction(picture: EvictionPicture, victim: Candidate): ReactNode {
  const { order } = picture;
  const measure = formatMeasure(victim.measure, victim.order, 'zh');
  const best = {
    LRU: `空闲最久（${measure}）`,
    LFU: `计数器最小（${measure}）`,
    TTL: `最早过期（${measure}）`,
  }[victim.order];
  const [ideal = victim] = picture.keys;
  const other = isSameKey(ideal, victim) ? '也会选它' : rich`会选 ${keyName(ideal.key)}`;
  const comparison = {
    same: other,
    leftover: rich`${other}；候选池里还留着上一个策略打的分`,
    tie: rich`${other}，两者并列`,
    stale: rich`${other}：被淘汰的键在抽样之后又被访问过，候选池却不知道`,
    coarse: rich`${other}，但${order === 'LFU' ? ' 8 位计数器只是近似值' : ' LRU 时钟只精确到秒'}，分不出来`,
    outdated: rich`${other}，但它在候选池里的分数已经过时`,
    unseen: rich`${other}，但它不在候选池里`,
    random: other,
  }[verdictOn(picture, victim)];
  const reason = hasPool(picture) ? `它在候选池里${best}` : '它是随机抽中的';
  return rich`淘汰 ${keyName(victim.key)}：${reason}。${EXACT.zh[order]} ${comparison}（${hasPool(picture) ? PERFORM : code('dictGetRandomKey')}）。`;
}

function english({ event, picture }: Frame<'eviction'>): ReactNode {
  const { order } = picture;
  const excess = picture.usedBytes - picture.maxBytes;
  switch (event.kind) {
    case 'over-limit':
      return rich`Memory is ${bold(bytes(event.excessBytes))} over ${code('maxmemory')}. Redis checks before each command, not after, and now evicts by ${code(picture.policy)} until it fits (${PERFORM}).`;
    case 'sample': {
      const measure = { LRU: 'idle time', LFU: 'counter', TTL: 'time to live' }[order];
      return rich`Redis keeps no ${order} order, so it samples ${event.sample.length} of ${plural(picture.candidateCount, 'key')} and reads each one’s ${measure}${event.sample.length > 0 && ': '}${list(names(event.sample), 'en', 3)} (${POPULATE}).`;
    }
    case 'pool': {
      const best = { LRU: 'idlest', LFU: 'least used', TTL: 'soonest to expire' }[order];
      return rich`${bold(`${event.admitted.length} of the ${event.sample.length}`)} ${event.admitted.length === 1 ? 'gets' : 'get'} into the pool, which keeps the 16 ${best} from this sample and earlier ones, in order (${POPULATE}).`;
    }
    case 'evict':
      return englishEviction(picture, event.victim);
    case 'evicted':
      return rich`Deleting ${keyName(event.victim.key)} frees ${bold(bytes(event.freedBytes))}. ${excess > 0 ? `Memory is still ${bytes(excess)} over the limit, so another key must go` : 'Memory is within the limit again'} (${PERFORM}).`;
    case 'stuck': {
      const why =
        event.reason === 'noeviction'
          ? 'deletes nothing'
          : picture.keyCount > 0
            ? 'finds no key with a TTL'
            : 'has no key left to take';
      return rich`Memory is ${bold(bytes(excess))} over the limit, and ${code(picture.policy)} ${why}. Commands that may add data get an ${bold('OOM')} error; reads and ${code('DEL')} still work (${PERFORM}).`;
    }
    case 'tally': {
      const causes = {
        chance: 'A random policy agrees only by chance',
        clock: 'The LRU clock counts whole seconds, and these keys were all used at nearly the same time',
        samples: rich`That is with ${code('maxmemory-samples')} at ${picture.sampleSize}`,
      };
      return rich`Redis evicted ${plural(event.evicted, 'key')}. ${EXACT.en[order]} would have taken ${bold(`${formatNumber(event.agreed)} of them (${formatPercent(event.agreed / event.evicted)})`)} too. ${causes[tallyCause(picture, event)]} (${PERFORM}).`;
    }
  }
}

function chinese({ event, picture }: Frame<'eviction'>): ReactNode {
  const { order } = picture;
  const excess = picture.usedBytes - picture.maxBytes;
  switch (event.kind) {
    case 'over-limit':
      return rich`内存比 ${code('maxmemory')} 多出 ${bold(bytes(event.excessBytes))}。Redis 在每条命令执行之前（而不是之后）检查内存，现在按 ${code(picture.policy)} 淘汰，直到不再超限（${PERFORM}）。`;
    case 'sample': {
      const measure = { LRU: '空闲时间', LFU: '计数器', TTL: '剩余时间' }[order];
      return rich`Redis 不维护 ${order} 顺序，只从 ${formatNumber(picture.candidateCount)} 个键里抽 ${event.sample.length} 个，查看各自的${measure}${event.sample.length > 0 && '：'}${list(names(event.sample), 'zh', 3)}（${POPULATE}）。`;
    }
    case 'pool': {
      const best = { LRU: '空闲最久', LFU: '计数器最小', TTL: '最早过期' }[order];
      return rich`${event.sample.length} 个样本中有 ${bold(`${event.admitted.length} 个`)}进入候选池。候选池按顺序保留历次抽样中${best}的 16 个键（${POPULATE}）。`;
    }
    case 'evict':
      return chineseEviction(picture, event.victim);
    case 'evicted':
      return rich`删除 ${keyName(event.victim.key)} 释放了 ${bold(bytes(event.freedBytes))}。${excess > 0 ? `内存仍超出 ${bytes(excess)}，还要继续淘汰` : '内存回到了上限以内'}（${PERFORM}）。`;
    case 'stuck': {
      const why =
        event.reason === 'noeviction'
          ? '不淘汰任何键'
          : picture.keyCount > 0
            ? '找不到带 TTL 的键'
            : '已经没有键可淘汰';
      return rich`内存超出上限 ${bold(bytes(excess))}，而 ${code(picture.policy)} ${why}。可能增加数据的命令会收到 ${bold('OOM')} 错误，读命令和 ${code('DEL')} 照常执行（${PERFORM}）。`;
    }
    case 'tally': {
      const causes = {
        chance: '随机策略能选中全凭运气',
        clock: 'LRU 时钟只精确到秒，而这些键几乎是同时被访问的',
        samples: rich`当前 ${code('maxmemory-samples')} 为 ${picture.sampleSize}`,
      };
      return rich`Redis 共淘汰 ${formatNumber(event.evicted)} 个键，其中 ${bold(`${formatNumber(event.agreed)} 个（${formatPercent(event.agreed / event.evicted)}）`)}与${EXACT.zh[order]} 的选择一致。${causes[tallyCause(picture, event)]}（${PERFORM}）。`;
    }
  }
}

const OMITTED: Record<EvictionEvent['kind'], Localized> = {
  'over-limit': { en: 'check', zh: '次超限' },
  sample: { en: 'sample', zh: '次抽样' },
  pool: { en: 'pool update', zh: '次候选池更新' },
  evict: { en: 'victim', zh: '次选择' },
  evicted: { en: 'eviction', zh: '次淘汰' },
  stuck: { en: 'failure', zh: '次无法淘汰' },
  tally: { en: 'comparison', zh: '次对比' },
};

export const text: Localized<ViewText<'eviction'>> = {
  en: {
    title: 'Eviction',
    frame: english,
    live: ({ usedBytes, baselineBytes, maxBytes, policy }) => {
      if (maxBytes === 0) {
        return rich`Redis uses ${bold(bytes(usedBytes))}. ${code('maxmemory')} is 0, which means no limit, so nothing is ever evicted.`;
      }
      if (maxBytes < baselineBytes) {
        return rich`The limit of ${bold(bytes(maxBytes))} is below the ${bytes(baselineBytes)} that an empty server needs, so no eviction can meet it, and writes that may add data get an ${bold('OOM')} error.`;
      }
      const room = maxBytes - usedBytes;
      const outcome =
        policy === 'noeviction'
          ? 'refuses writes that may add data'
          : 'evicts what it can before the next command';
      return rich`Memory is ${bold(`${bytes(Math.abs(room))} ${room < 0 ? 'over' : 'under'}`)} the limit of ${bytes(maxBytes)}. ${room < 0 ? 'So' : 'Once it is over,'} ${code(policy)} ${outcome}.`;
    },
    note: ({ event }) => {
      if (event.kind === 'evict') return rich`over maxmemory: ${keyName(event.victim.key)} was evicted`;
      if (event.kind === 'tally') return `${plural(event.evicted, 'key')} evicted in all`;
      return event.kind === 'stuck' ? 'over maxmemory, and nothing can be evicted' : null;
    },
    omitted: (kind, count) => `${plural(count, OMITTED[kind].en)} not shown one by one`,
    empty:
      'There are no keys and no memory limit. Set a limit and write past it to see which key Redis gives up.',
    example: 'Fill a small cache until it evicts',
  },
  zh: {
    title: '淘汰',
    frame: chinese,
    live: ({ usedBytes, baselineBytes, maxBytes, policy }) => {
      if (maxBytes === 0) {
        return rich`Redis 占用 ${bold(bytes(usedBytes))}。${code('maxmemory')} 为 0，表示不设上限，所以不会淘汰任何键。`;
      }
      if (maxBytes < baselineBytes) {
        return rich`上限 ${bold(bytes(maxBytes))} 比空实例所需的 ${bytes(baselineBytes)} 还小，怎么淘汰都不够，可能增加数据的写命令都会收到 ${bold('OOM')} 错误。`;
      }
      const room = maxBytes - usedBytes;
      const outcome = policy === 'noeviction' ? '会拒绝可能增加数据的写命令' : '会在下一条命令执行前尝试淘汰';
      return rich`内存上限 ${bytes(maxBytes)}，${bold(`${room < 0 ? '已超出' : '还剩'} ${bytes(Math.abs(room))}`)}。${room < 0 ? '因此 ' : '一旦超出，'}${code(policy)} ${outcome}。`;
    },
    note: ({ event }) => {
      if (event.kind === 'evict') return rich`超出 maxmemory：${keyName(event.victim.key)} 被淘汰`;
      if (event.kind === 'tally') return `共淘汰 ${formatNumber(event.evicted)} 个键`;
      return event.kind === 'stuck' ? '超出 maxmemory，且无法淘汰任何键' : null;
    },
    omitted: (kind, count) => `${formatNumber(count)} ${OMITTED[kind].zh}没有逐帧展示`,
    empty: '还没有键，也没有内存上限。设一个上限再写满它，看看 Redis 会舍弃哪个键。',
    example: '写满一个小缓存，触发淘汰',
  },
};
