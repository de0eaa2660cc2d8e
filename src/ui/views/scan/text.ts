import type { ReactNode } from 'react';
import type { Frame } from '../../../engine/frames/frame';
import type { ScanEvent, ScanPicture } from '../../../engine/frames/scan';
import { formatNumber, formatPercent, type Language, type Localized, plural } from '../../i18n';
import type { ViewText } from '../definition';
import { indexBits } from '../dict/bits';
import { bold, code, keyName, list, rich } from '../kit';
import { progressOf, sizesOf, splitsBucket } from './order';

type Visit = Extract<ScanEvent, { kind: 'visit' }>;

/** The parts of a step's sentence. An event lists only the first keys and buckets, so the counts pad them out. */
function partsOf(
  event: Visit,
  { dict }: ScanPicture,
  language: Language,
): Record<'keys' | 'twins' | 'sum', ReactNode> & { repeats: number } {
  const { smallest } = sizesOf(dict);
  const padded = (items: ReactNode[], length: number): ReactNode =>
    list(Object.assign(items, { length }), language);
  return {
    keys: padded(
      event.keys.map(({ key }) => keyName(key)),
      event.keyCount,
    ),
    twins: padded(
      event.places.slice(1).map(({ bucket }) => bold(bucket)),
      event.placeCount - 1,
    ),
    sum: code(`${indexBits(event.cursor, smallest)} → ${indexBits(event.next, smallest)}`),
    repeats: event.keys.filter((key) => key.duplicate).length,
  };
}

function englishFrame({ event, picture, subject }: Frame<'scan'>): ReactNode {
  if (event.kind === 'visit') {
    if (event.placeCount === 0)
      return rich`The dict is empty, so ${code('dictScan')} returns cursor ${bold(0)} at once.`;
    const { keys, twins, sum, repeats } = partsOf(event, picture, 'en');
    return rich`${code('dictScan')} reads bucket ${bold(event.places[0].bucket)}${event.placeCount > 1 && rich` of the smaller table and ${twins} of the larger`} and finds ${event.keyCount > 0 ? keys : 'nothing'}${repeats > 0 && bold(` (${plural(repeats, 'duplicate')})`)}; adding 1 on the left, ${sum}, ${event.next === 0 ? rich`overflows to cursor ${bold(0)}: the end` : rich`gives cursor ${bold(event.next)}`}.`;
  }
  if (event.kind === 'reply') {
    const { cursor, count, collected, returned, steps } = event;
    const reason =
      cursor === 0
        ? 'the iteration is complete'
        : collected < count
          ? `it gave up after ${plural(steps, 'step')}, short of COUNT ${formatNumber(count)}`
          : collected > count
            ? `${formatNumber(collected)} is more than COUNT ${formatNumber(count)} because a bucket is never split`
            : `it stopped on reaching COUNT ${formatNumber(count)}`;
    return rich`${code('scanGenericCommand')} replies with cursor ${bold(cursor)} and ${bold(plural(returned, subject.kind === 'value' ? 'element' : 'key'))}${returned < collected && `, having filtered out ${formatNumber(collected - returned)} of the ${formatNumber(collected)} collected`}: ${reason}.`;
  }
  const change = `from ${formatNumber(event.from)} to ${formatNumber(event.to)} buckets`;
  const cursor = bold(picture.cursor);
  if (!event.finished)
    return rich`A rehash ${change} begins in mid-scan: in visiting order a key can only move to a bucket right below it, so ${code('dictScan')} will read both tables at cursor ${cursor} and miss nothing.`;
  if (splitsBucket(picture.cursor, event.to))
    return rich`After the shrink ${change}, cursor ${cursor} points into the middle of bucket ${bold(picture.cursor % event.to)}; ${code('dictScan')} will read all of it, so some keys may come back twice.`;
  return rich`The table went ${change}, and what was behind cursor ${cursor} still is, so ${code('dictScan')} goes on with nothing missed and nothing repeated.`;
}

function chineseFrame({ event, picture, subject }: Frame<'scan'>): ReactNode {
  if (event.kind === 'visit') {
    if (event.placeCount === 0) return rich`字典是空的，${code('dictScan')} 直接返回游标 ${bold(0)}。`;
    const { keys, twins, sum, repeats } = partsOf(event, picture, 'zh');
    const bucket = rich`${bold(event.places[0].bucket)} 号桶`;
    return rich`${code('dictScan')} 读取${event.placeCount > 1 ? rich`小表的 ${bucket}和大表中对应的桶（${twins}）` : rich` ${bucket}`}，${event.keyCount > 0 ? rich`取到 ${keys}` : '没有键'}${repeats > 0 && bold(`（${repeats} 个重复）`)}；高位加 1，${sum}，${event.next === 0 ? rich`游标溢出回到 ${bold(0)}，遍历结束` : rich`得到新游标 ${bold(event.next)}`}。`;
  }
  if (event.kind === 'reply') {
    const { cursor, count, collected, returned, steps } = event;
    const reason =
      cursor === 0
        ? '整轮遍历完成'
        : collected < count
          ? `走了 ${formatNumber(steps)} 步仍凑不够 COUNT ${formatNumber(count)}，就先返回了`
          : collected > count
            ? `桶总是整个读完，所以取到的比 COUNT ${formatNumber(count)} 多`
            : `凑够 COUNT ${formatNumber(count)} 就停下了`;
    return rich`${code('scanGenericCommand')} 返回游标 ${bold(cursor)} 和 ${bold(formatNumber(returned))} 个${subject.kind === 'value' ? '元素' : '键'}${returned < collected && `（取到 ${formatNumber(collected)} 个，过滤掉 ${formatNumber(collected - returned)} 个）`}：${reason}。`;
  }
  const change = `从 ${formatNumber(event.from)} 个桶${event.to > event.from ? '扩' : '缩'}到 ${formatNumber(event.to)} 个桶`;
  const cursor = bold(picture.cursor);
  if (!event.finished)
    return rich`扫到一半，表开始${change}：按这个顺序排列，键只会迁到正下方的桶，所以 ${code('dictScan')} 从游标 ${cursor} 起两张表一起读，就不会遗漏。`;
  if (splitsBucket(picture.cursor, event.to))
    return rich`表${change}后，游标 ${cursor} 落在 ${bold(picture.cursor % event.to)} 号桶的中间；${code('dictScan')} 会把这个桶整个读一遍，所以有些键可能重复返回。`;
  return rich`表已${change}，游标 ${cursor} 走过的部分依然在它身后，${code('dictScan')} 接着扫，不漏也不重。`;
}

const OMITTED: Record<ScanEvent['kind'], Localized> = {
  visit: { en: 'step', zh: '步' },
  reply: { en: 'call', zh: '次调用' },
  resize: { en: 'resize', zh: '次扩缩容' },
};

function repeatsKey({ event }: Frame<'scan'>): boolean {
  return event.kind === 'visit' && event.keys.some((key) => key.duplicate);
}

export const scanText: Localized<ViewText<'scan'>> = {
  en: {
    title: 'SCAN',
    frame: englishFrame,
    live: (picture) => {
      if (picture.phase === 'idle')
        return rich`These are the buckets in the order that ${code('SCAN')} will visit them: the cursor is a bucket number that counts with its bits reversed.`;
      const keys = rich`${bold(plural(picture.collectedCount, 'key'))} collected and ${plural(picture.duplicateCount, 'duplicate')}`;
      if (picture.phase === 'finished')
        return rich`The cursor has come back to ${bold(0)}, which ends the iteration, with ${keys}.`;
      return rich`Cursor ${bold(picture.cursor)} is ${formatPercent(progressOf(picture), 1)} of the way through, with ${keys}; Redis remembers none of this, as the cursor is the whole state.`;
    },
    note: (frame) => (repeatsKey(frame) ? 'this iteration had already collected some of these keys' : null),
    omitted: (kind, count) => plural(count, `more ${OMITTED[kind].en}`),
    empty:
      'There is no hash table to scan here. SCAN walks one a few buckets at a time, in an order that survives a resize.',
    example: 'Add eight keys and scan them',
  },
  zh: {
    title: 'SCAN',
    frame: chineseFrame,
    live: (picture) => {
      if (picture.phase === 'idle')
        return rich`这些桶按 ${code('SCAN')} 的访问顺序排列：游标就是桶号，只不过从高位开始进位。`;
      const keys = rich`取到 ${bold(formatNumber(picture.collectedCount))} 个键，${picture.duplicateCount > 0 ? `其中 ${formatNumber(picture.duplicateCount)} 个重复` : '没有重复'}`;
      if (picture.phase === 'finished') return rich`游标回到 ${bold(0)}，遍历结束，共${keys}。`;
      return rich`游标 ${bold(picture.cursor)} 已走完 ${formatPercent(progressOf(picture), 1)}，${keys}；Redis 并不记录这些，游标就是全部状态。`;
    },
    note: (frame) => (repeatsKey(frame) ? '其中有些键在本轮遍历中已经取到过' : null),
    omitted: (kind, count) => `${formatNumber(count)} ${OMITTED[kind].zh}`,
    empty: '这里还没有可遍历的哈希表。SCAN 每次只走几个桶，而它的访问顺序不怕中途扩缩容。',
    example: '写入 8 个键并开始遍历',
  },
};
