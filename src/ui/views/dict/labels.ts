import type { EntryPicture } from '../../../engine/frames/dict';
import { defineMessages, formatNumber, plural } from '../../i18n';
import { keyLabel } from '../kit/labels';
import { binary, bitCount, indexBits } from './bits';

function lines(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('\n');
}

function hashLines({ key, hash }: EntryPicture, size: number, bucket: string): string {
  return lines(
    keyLabel(key, 120),
    `siphash = …${binary(hash, Math.min(bitCount(size) + 6, 30))}`,
    `& ${indexBits(size - 1, size)} = ${indexBits(hash, size)} → ${bucket} ${hash & (size - 1)}`,
  );
}

/** The words inside the picture. They load with it, apart from the sentences. */
export const dictLabels = defineMessages({
  en: {
    picture: 'The buckets of the hash table, each with its chain of keys',
    roles: ['old', 'new'],
    bucketTip: (table: number, index: number, size: number, length: number, state: string) =>
      lines(
        `Bucket ${index} of ht[${table}]`,
        `For keys whose hash ends in ${indexBits(index, size)}`,
        length === 0 ? 'Empty: a NULL pointer' : `A chain of ${plural(length, 'entry', 'entries')}`,
        state,
      ),
    moved: 'The rehash has passed it',
    entryTip: (entry: EntryPicture, size: number, state: string) =>
      lines(hashLines(entry, size, 'bucket'), state),
    bound: (bucket: number) => `Its bucket in ht[1] is ${bucket}`,
    more: (count: number) => `${plural(count, 'more entry', 'more entries')} in this chain`,
    rehashTip: 'rehashidx\nThe next bucket of ht[0] to move. Every bucket before it is empty.',
    window: (table: number) => `Move the window over ht[${table}]`,
    overviewTip: (size: number, isSampled: boolean) =>
      `All ${formatNumber(size)} buckets\nBars show chain length${isSampled ? ', averaged over a sample' : ''}. Drag to look elsewhere.`,
    whyBucket: (buckets: number[]) => `Why bucket${buckets.length > 1 ? 's' : ''} ${buckets.join(' and ')}?`,
    whichBucket: 'bucket = hash & mask',
    hash: 'hash',
    mask: 'mask',
    masks: ['old mask', 'new mask'],
    buckets: 'buckets',
    entries: 'entries',
    load: 'load factor',
    loadTip:
      'Load factor = entries ÷ buckets\nAt 1 or more, the next insert grows the table. Below 0.1, it can shrink.',
    legend: { moving: 'just moved', examined: 'compared', new: 'new', expired: 'deleted' },
  },
  zh: {
    picture: '哈希表的各个桶，以及每个桶上的链表',
    roles: ['旧表', '新表'],
    bucketTip: (table, index, size, length, state) =>
      lines(
        `ht[${table}] 的 ${index} 号桶`,
        `存放哈希值以 ${indexBits(index, size)} 结尾的键`,
        length === 0 ? '空桶：一个 NULL 指针' : `链表上有 ${length} 个节点`,
        state,
      ),
    moved: 'rehash 已经走过这里',
    entryTip: (entry, size, state) => lines(hashLines(entry, size, '桶'), state),
    bound: (bucket) => `在 ht[1] 中对应 ${bucket} 号桶`,
    more: (count) => `这条链表上还有 ${count} 个节点`,
    rehashTip: 'rehashidx\nht[0] 中下一个要迁移的桶，它之前的桶都已搬空。',
    window: (table) => `移动 ht[${table}] 的查看窗口`,
    overviewTip: (size, isSampled) =>
      `全部 ${formatNumber(size)} 个桶\n柱高表示链表长度${isSampled ? '（抽样平均）' : ''}，拖动可查看别处。`,
    whyBucket: (buckets) => `为什么是 ${buckets.join('、')} 号桶？`,
    whichBucket: '桶号 = 哈希值 & 掩码',
    hash: '哈希值',
    mask: '掩码',
    masks: ['旧掩码', '新掩码'],
    buckets: '桶数',
    entries: '节点数',
    load: '负载因子',
    loadTip: '负载因子 = 节点数 ÷ 桶数\n达到 1 后，下一次插入会触发扩容；低于 0.1 时可以缩容。',
    legend: { moving: '刚迁移', examined: '比较过', new: '新增', expired: '已删除' },
  },
});

export type DictLabels = typeof dictLabels.en;
