import { defineMessages, formatNumber, plural } from '../../../i18n';

export const words = defineMessages({
  en: {
    ziplist: 'ziplist · Redis 6.2 and earlier',
    listpack: 'listpack · Redis 7.0 and later',
    ziplistHeader:
      'zlbytes (4 bytes), zltail (4) and zllen (2): its size, where its last entry is, and how many it has.',
    listpackHeader: 'Its size (4 bytes) and how many entries it has (2).',
    prevlen: (value: number) =>
      `prevlen = ${formatNumber(value)}\nThe size of the entry before this one. Up to 253 it takes one byte; from 254 on, fe and four more.`,
    backlen: (value: number) =>
      `backlen = ${formatNumber(value)}\nThe size of this entry’s own encoding and data.`,
    entry: (size: number, offset: number, tag: string) =>
      `${plural(size, 'byte')} in all, at offset ${formatNumber(offset)}. Encoding: ${tag}`,
    hidden: (count: number) => `${plural(count, 'entry', 'entries')} not drawn`,
    fates: { added: 'new', stale: 'prevlen is wrong', resized: 'changed size', mended: 'corrected in place' },
    hint: 'prevlen is the size of the entry before; backlen is the entry’s own. Their bytes are below them.',
    cascade: 'Set off a cascade',
    cascadeTip:
      'Makes the list example:cascade afresh\nIt gets five elements of 250 bytes, and then a longer one at its head.',
  },
  zh: {
    ziplist: 'ziplist · Redis 6.2 及以前',
    listpack: 'listpack · Redis 7.0 起',
    ziplistHeader: 'zlbytes（4 字节）、zltail（4）、zllen（2）：总长度、最后一个 entry 的偏移、entry 个数。',
    listpackHeader: '总长度（4 字节）和 entry 个数（2 字节）。',
    prevlen: (value) =>
      `prevlen = ${formatNumber(value)}\n前一个 entry 的长度。不超过 253 时占 1 字节；从 254 起要写成 fe 再加 4 字节。`,
    backlen: (value) => `backlen = ${formatNumber(value)}\n本 entry 的编码加数据的长度。`,
    entry: (size, offset, tag) => `偏移 ${formatNumber(offset)}，共 ${formatNumber(size)} 字节。编码：${tag}`,
    hidden: (count) => `省略了 ${formatNumber(count)} 个 entry`,
    fates: { added: '新增', stale: 'prevlen 不对了', resized: '长度变了', mended: '原地改正' },
    hint: 'prevlen 记前一个 entry 的长度，backlen 记自己的长度；下方是它们的实际字节。',
    cascade: '触发连锁更新',
    cascadeTip: '重建列表 example:cascade\n先放入 5 个 250 字节的元素，再往头部插入一个更长的。',
  },
});

export type Words = (typeof words)['en'];
