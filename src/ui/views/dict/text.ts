import type { ReactNode } from 'react';
import type { DictEvent, DictPicture, Place, RehashCause } from '../../../engine/frames/dict';
import type { Frame } from '../../../engine/frames/frame';
import type { Subject } from '../../../engine/frames/subject';
import { formatNumber, formatPercent, type Localized, plural } from '../../i18n';
import type { ViewText } from '../definition';
import { bold, code, keyName, list, rich } from '../kit';
import { indexBits } from './bits';

type Move = Extract<DictEvent, { kind: 'move' }>;

/** The moved keys, grouped by the bucket that they went to. */
function destinations({ moved }: Move): { to: number; keys: ReactNode[] }[] {
  return [...new Set(moved.map(({ to }) => to))].map((to) => ({
    to,
    keys: moved.filter((entry) => entry.to === to).map(({ key }) => keyName(key)),
  }));
}

function joined(parts: ReactNode[], separator: string): ReactNode {
  return parts.reduce((all, part) => rich`${all}${separator}${part}`);
}

function endingOf(place: Place, { tables }: DictPicture): ReactNode {
  return code(indexBits(place.bucket, tables[place.table].size));
}

function loadFactor(used: number, size: number): string {
  return formatNumber(used / size);
}

const CAUSES: Localized<Record<RehashCause, string>> = {
  en: {
    find: 'Before a lookup',
    add: 'Before an insert',
    delete: 'Before a delete',
    sample: 'Before picking random keys',
    cron: 'In cron’s time slice',
  },
  zh: {
    find: '查找之前',
    add: '插入之前',
    delete: '删除之前',
    sample: '随机取键之前',
    cron: '在 cron 的时间片里',
  },
};

function englishName(subject: Subject): ReactNode {
  if (subject.kind === 'value') return rich`the dict of ${keyName(subject.key)}`;
  return subject.kind === 'keyspace' ? 'the keyspace' : 'the expires dict';
}

function chineseName(subject: Subject): ReactNode {
  if (subject.kind === 'value') return rich`键 ${keyName(subject.key)} 的字典`;
  return subject.kind === 'keyspace' ? '键空间' : '过期字典';
}

function englishFrame({ event, picture, subject }: Frame<'dict'>): ReactNode {
  const isRehashing = picture.tables.length > 1;
  const at = ({ table, bucket }: Place): ReactNode =>
    rich`bucket ${bold(bucket)}${isRehashing && ` of ht[${table}]`}`;
  switch (event.kind) {
    case 'allocate':
      return rich`A dict has no table until it needs one: ${code('dictExpand')} now allocates ${bold(plural(event.size, 'empty bucket'))}.`;
    case 'resize': {
      const { from, to, used } = event;
      const table = rich`a second table of ${bold(formatNumber(to))}, and entries will move over a bucket at a time`;
      if (to < from)
        return rich`With ${plural(used, 'entry', 'entries')} in ${formatNumber(from)} buckets the table is under 10% full, so ${code('dictResize')} allocates ${table}.`;
      if (used < from)
        return rich`Many entries are coming, too many for ${formatNumber(from)} buckets, so ${code('dictExpand')} allocates ${table}.`;
      return rich`${formatNumber(used)} entries in ${formatNumber(from)} buckets is a load factor of ${loadFactor(used, from)}, so ${code('_dictExpandIfNeeded')} allocates ${table}.`;
    }
    case 'move': {
      const moves = destinations(event).map(
        ({ to, keys }) => rich`${list(keys, 'en', 3)} → bucket ${bold(to)}`,
      );
      return rich`${CAUSES.en[event.cause]}, ${code('dictRehash')} ${event.skipped > 0 && `skips ${plural(event.skipped, 'empty bucket')} and `}moves old bucket ${bold(event.bucket)} to the new table: ${joined(moves, '; ')}.`;
    }
    case 'skip':
      return rich`${CAUSES.en[event.cause]}, ${code('dictRehash')} finds only empty buckets and stops at ${bold(picture.rehashIndex)}: it may pass ten for each step, so that a sparse table cannot stall it.`;
    case 'finish':
      return rich`The old table is empty, so ${code('dictRehash')} frees it: the table of ${bold(formatNumber(event.to))} buckets becomes ht[0], and ${code('rehashidx')} goes back to -1.`;
    case 'find': {
      const { entry, found, compared } = event;
      const comparisons = plural(compared, 'comparison');
      if (found?.table === 1)
        return rich`${keyName(entry.key)} is not in the old table, so the search goes on to ${at(found)} and finds it there, after ${comparisons} (${code('dictFind')}).`;
      if (found)
        return rich`The hash of ${keyName(entry.key)} ends in ${endingOf(found, picture)}, so the search walks only the chain of ${at(found)}, and finds it after ${comparisons} (${code('dictFind')}).`;
      const places = picture.tables.map(({ size }, table) =>
        at({ table: table as 0 | 1, bucket: entry.hash & (size - 1) }),
      );
      return rich`${keyName(entry.key)} could only be in ${places[0]}${isRehashing && rich` or ${places[1]}`}, and ${compared === 0 ? 'there is no entry there' : `after ${comparisons} nothing matches`}: it ${subject.kind === 'expires' ? 'has no TTL' : 'does not exist'} (${code('dictFind')}).`;
    }
    case 'add':
      return rich`The hash of ${keyName(event.entry.key)} ends in ${endingOf(event.place, picture)}, so ${code('dictAddRaw')} puts it in ${at(event.place)}${event.chainLength > 1 && `, at the head of a chain that is now ${event.chainLength} long`}${isRehashing && ': during a rehash only the new table takes inserts'}.`;
    case 'delete':
      return rich`The hash of ${keyName(event.entry.key)} ends in ${endingOf(event.place, picture)}, so ${code('dictGenericDelete')} unlinks it from the chain of ${at(event.place)}.`;
  }
}

function chineseFrame({ event, picture, subject }: Frame<'dict'>): ReactNode {
  const isRehashing = picture.tables.length > 1;
  const at = ({ table, bucket }: Place): ReactNode =>
    rich`${isRehashing && `ht[${table}] 的 `}${bold(bucket)} 号桶`;
  switch (event.kind) {
    case 'allocate':
      return rich`字典用到时才分配哈希表：${code('dictExpand')} 现在分配了 ${bold(formatNumber(event.size))} 个空桶。`;
    case 'resize': {
      const { from, to, used } = event;
      const table = rich`另建一张 ${bold(formatNumber(to))} 个桶的新表，之后逐桶迁移`;
      if (to < from)
        return rich`${formatNumber(from)} 个桶里只剩 ${formatNumber(used)} 个节点，不足 10%，于是 ${code('dictResize')} ${table}。`;
      if (used < from)
        return rich`即将写入大量节点，${formatNumber(from)} 个桶不够用，于是 ${code('dictExpand')} ${table}。`;
      return rich`${formatNumber(from)} 个桶里已有 ${formatNumber(used)} 个节点，负载因子达到 ${loadFactor(used, from)}，于是 ${code('_dictExpandIfNeeded')} ${table}。`;
    }
    case 'move': {
      const moves = destinations(event).map(
        ({ to, keys }) => rich`${list(keys, 'zh', 3)} → ${bold(to)} 号桶`,
      );
      return rich`${CAUSES.zh[event.cause]}，${code('dictRehash')} ${event.skipped > 0 && `跳过 ${formatNumber(event.skipped)} 个空桶，`}把旧表的 ${bold(event.bucket)} 号桶迁到新表：${joined(moves, '；')}。`;
    }
    case 'skip':
      return rich`${CAUSES.zh[event.cause]}，${code('dictRehash')} 一路只遇到空桶，停在了 ${bold(picture.rehashIndex)}：每步最多跳过 10 个空桶，免得稀疏的表拖住 Redis。`;
    case 'finish':
      return rich`旧表已经搬空，${code('dictRehash')} 将它释放：${bold(formatNumber(event.to))} 个桶的新表成为 ht[0]，${code('rehashidx')} 回到 -1。`;
    case 'find': {
      const { entry, found, compared } = event;
      if (found?.table === 1)
        return rich`旧表里没有 ${keyName(entry.key)}，于是接着查 ${at(found)}，共比较 ${compared} 次后找到（${code('dictFind')}）。`;
      if (found)
        return rich`${keyName(entry.key)} 的哈希值以 ${endingOf(found, picture)} 结尾，所以只需遍历 ${at(found)}的链表，比较 ${compared} 次后找到（${code('dictFind')}）。`;
      const places = picture.tables.map(({ size }, table) =>
        at({ table: table as 0 | 1, bucket: entry.hash & (size - 1) }),
      );
      return rich`${keyName(entry.key)} 只可能在 ${places[0]}${isRehashing && rich`或 ${places[1]}`}，而${compared === 0 ? '那里是空的' : `比较 ${compared} 次都不匹配`}，所以它${subject.kind === 'expires' ? '没有过期时间' : '不存在'}（${code('dictFind')}）。`;
    }
    case 'add':
      return rich`${keyName(event.entry.key)} 的哈希值以 ${endingOf(event.place, picture)} 结尾，${code('dictAddRaw')} 把它放进 ${at(event.place)}${event.chainLength > 1 && `，插在链表头部，链长变为 ${event.chainLength}`}${isRehashing && '：rehash 期间，新节点只进新表'}。`;
    case 'delete':
      return rich`${keyName(event.entry.key)} 的哈希值以 ${endingOf(event.place, picture)} 结尾，${code('dictGenericDelete')} 把它从 ${at(event.place)}的链表上摘下。`;
  }
}

const OMITTED: Record<DictEvent['kind'], Localized> = {
  allocate: { en: 'new table', zh: '建表' },
  resize: { en: 'resize', zh: '扩缩容' },
  move: { en: 'move', zh: '迁移' },
  skip: { en: 'empty step', zh: '跳过空桶' },
  finish: { en: 'freed table', zh: '释放旧表' },
  find: { en: 'lookup', zh: '查找' },
  add: { en: 'insert', zh: '插入' },
  delete: { en: 'delete', zh: '删除' },
};

export const dictText: Localized<ViewText<'dict'>> = {
  en: {
    title: 'Hash table',
    frame: englishFrame,
    live: ({ tables: [table, target], rehashIndex }, subject) =>
      target
        ? rich`A rehash of ${englishName(subject)} from ${formatNumber(table.size)} to ${formatNumber(target.size)} buckets is ${formatPercent(rehashIndex / table.size)} through the old table, with ${bold(plural(table.used, 'entry', 'entries'))} left to move${subject.kind === 'value' ? ': each operation takes a step, and cron never helps inside a value' : ''}.`
        : rich`There ${table.used === 1 ? 'is' : 'are'} ${bold(plural(table.used, 'entry', 'entries'))} in the ${bold(formatNumber(table.size))} buckets of ${englishName(subject)}: a load factor of ${loadFactor(table.used, table.size)}${table.used >= table.size ? ', so the table is full' : `, with room for ${formatNumber(table.size - table.used)} more before the table is full`}.`,
    note: ({ event, subject }) => {
      if (event.kind === 'finish')
        return rich`${englishName(subject)} finished its rehash to ${formatNumber(event.to)} buckets`;
      if (event.kind !== 'resize') return null;
      return rich`${englishName(subject)} began a rehash from ${formatNumber(event.from)} to ${formatNumber(event.to)} buckets`;
    },
    omitted: (kind, count) => plural(count, `more ${OMITTED[kind].en}`),
    empty:
      'There is no hash table here yet. Redis keeps its keys in one, and so does any large hash, set or sorted set.',
    emptyKey: 'This key has no hash table. Only a large hash, set or sorted set has one: see the Value tab.',
    example: 'Fill a table until it grows',
  },
  zh: {
    title: '哈希表',
    frame: chineseFrame,
    live: ({ tables: [table, target], rehashIndex }, subject) =>
      target
        ? rich`${chineseName(subject)}正从 ${formatNumber(table.size)} 个桶 rehash 到 ${formatNumber(target.size)} 个桶，旧表已走过 ${formatPercent(rehashIndex / table.size)}，还有 ${bold(formatNumber(table.used))} 个节点待迁移${subject.kind === 'value' ? '：每次操作推进一步，cron 不管值内部的字典' : ''}。`
        : rich`${chineseName(subject)}的 ${bold(formatNumber(table.size))} 个桶里有 ${bold(formatNumber(table.used))} 个节点，负载因子为 ${loadFactor(table.used, table.size)}，${table.used >= table.size ? '表已经满了' : `再添 ${formatNumber(table.size - table.used)} 个节点，表就满了`}。`,
    note: ({ event, subject }) => {
      if (event.kind === 'finish')
        return rich`${chineseName(subject)}完成 rehash，现有 ${formatNumber(event.to)} 个桶`;
      if (event.kind !== 'resize') return null;
      return rich`${chineseName(subject)}开始 rehash：从 ${formatNumber(event.from)} 个桶到 ${formatNumber(event.to)} 个桶`;
    },
    omitted: (kind, count) => `${formatNumber(count)} 次${OMITTED[kind].zh}`,
    empty: '这里还没有哈希表。Redis 的键都存放在哈希表里，较大的哈希、集合和有序集合也各有一张。',
    emptyKey: '这个键没有哈希表，较大的哈希、集合和有序集合才有。请看“值”视图。',
    example: '写入一些键，直到扩容',
  },
};
