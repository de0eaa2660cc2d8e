import type { ListpackEntryPicture, ListpackPicture } from '../../../../engine/frames/encodings';
import type { ValueEvent } from '../../../../engine/frames/value';
import { defineMessages, formatNumber, type Language, plural } from '../../../i18n';
import { keyLabel } from '../../kit/labels';
import { binary, type ByteCell, type ByteContent, hex } from '../packed/byte-rows';
import { headerField, marked, windowOf } from '../packed/content';

const COUNT_OFFSET = 4;

const messages = defineMessages({
  en: {
    total: 'The size of the whole listpack, in bytes.',
    count: 'How many entries there are: two for each element.',
    end: 'End\nNo entry starts with 0xff.',
    roles: { hash: ['field', 'value'], zset: ['member', 'score'] },
    entry: (role: string, size: number, offset: number, isInteger: boolean) =>
      `${role}, stored as ${isInteger ? 'an integer' : 'a string'}\n${plural(size, 'byte')} at offset ${formatNumber(offset)}`,
    tag: 'Encoding',
    stringTag: (length: number) =>
      `The leading bits say “string”, and the rest its length: ${formatNumber(length)}.`,
    tinyTag: 'A leading 0 says that the other seven bits are the integer itself.',
    integerTag: (length: number) =>
      `The leading bits say that an integer goes on for ${plural(length, 'more byte')}.`,
    data: 'Data',
    more: (count: number) => `${plural(count, 'more byte')} of data`,
    backlen: (size: number) =>
      `backlen = ${formatNumber(size)}\nThe size of this entry’s own encoding and data, for walking backwards. No entry records its neighbour’s size, so a change cannot cascade as in a ziplist.`,
  },
  zh: {
    total: '整个 listpack 的字节数。',
    count: 'entry 的个数：每个元素占两个。',
    end: '结束标记\n没有任何 entry 以 0xff 开头。',
    roles: { hash: ['字段', '值'], zset: ['成员', '分数'] },
    entry: (role, size, offset, isInteger) =>
      `${role}，按${isInteger ? '整数' : '字符串'}存储\n偏移 ${formatNumber(offset)}，共 ${formatNumber(size)} 字节`,
    tag: '编码',
    stringTag: (length) => `开头几位表示“字符串”，其余位是长度：${formatNumber(length)}。`,
    tinyTag: '最高位是 0，表示其余 7 位就是整数本身。',
    integerTag: (length) => `开头几位表示这是整数，后面还有 ${length} 字节。`,
    data: '数据',
    more: (count) => `还有 ${formatNumber(count)} 字节数据`,
    backlen: (size) =>
      `backlen = ${formatNumber(size)}\n本 entry 的编码加数据的长度，用于从后往前遍历。entry 不记录邻居的长度，所以不会像 ziplist 那样连锁更新。`,
  },
});

function cellsOf(entry: ListpackEntryPicture, language: Language): ByteCell[] {
  const text = messages[language];
  const { tag, data, dataLength, backlen, isInteger } = entry;
  const isTiny = isInteger && dataLength === 0;
  const about = isTiny ? text.tinyTag : isInteger ? text.integerTag(dataLength) : text.stringTag(dataLength);
  const tagTip = `${text.tag} ${tag.map(binary).join(' ')}\n${about}`;
  const character = (byte: number): string | undefined =>
    !isInteger && byte > 0x20 && byte < 0x7f ? String.fromCharCode(byte) : undefined;
  const hidden = dataLength - data.length;
  return [
    ...tag.map((byte) => ({
      text: hex(byte),
      detail: isInteger ? 'int' : 'str',
      isData: isTiny,
      tip: tagTip,
    })),
    ...data.map((byte) => ({
      text: hex(byte),
      detail: character(byte),
      isData: true,
      tip: `${text.data}\n${binary(byte)}`,
    })),
    ...(hidden > 0 ? [{ text: '…', isData: true, tip: text.more(hidden) }] : []),
    ...backlen.map((byte) => ({ text: hex(byte), detail: '←', tip: text.backlen(tag.length + dataLength) })),
  ];
}

export function listpackContent(
  picture: ListpackPicture,
  event: ValueEvent | null,
  language: Language,
): ByteContent {
  const text = messages[language];
  const { header, byteLength, length } = picture;
  const roles = text.roles[picture.type === 'hash' ? 'hash' : 'zset'];
  return {
    ...windowOf(picture, language),
    header: [
      headerField('total bytes', header.slice(0, COUNT_OFFSET), byteLength, text.total, language),
      headerField('count', header.slice(COUNT_OFFSET), 2 * length, text.count, language),
    ],
    elements: picture.elements.map((element) =>
      element.entries.map((entry, index) => {
        const size = entry.tag.length + entry.dataLength + entry.backlen.length;
        return {
          id: `entry ${index} of ${element.name}`,
          title: keyLabel(entry.text, 40),
          cells: cellsOf(entry, language),
          tip: `${keyLabel(entry.text, 80)}\n${text.entry(roles[index], size, entry.offset, entry.isInteger)}`,
          ...marked(element, event, roles[index]),
        };
      }),
    ),
    footer: [{ id: 'end', title: 'end', caption: '', cells: [{ text: 'ff', tip: text.end }], tip: text.end }],
  };
}
