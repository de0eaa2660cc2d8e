import type { ReactNode } from 'react';
import type { StringPicture } from '../../../../engine/frames/encodings';
import { defineMessages, formatNumber, type Language, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';

type Part = ReactNode;

/** Past this length an SDS grows by this much instead of doubling. */
const MEBIBYTE = 1024 * 1024;

const messages = defineMessages({
  en: {
    shared: (key: Part, value: Part) =>
      rich`${key} points at the ${bold('shared integer')} ${value}. Redis makes 0 to 9999 once at start-up, so this value costs the key no memory (${code('shared.integers')}).`,
    int: (key: Part, value: Part) =>
      rich`${key} is an ${bold('int')}: ${value} fits in 64 bits, so it sits in the object in place of the pointer, and there is no string at all (${code('tryObjectEncoding')}).`,
    embstr: (key: Part, length: number, bytes: number) =>
      rich`${key} is an ${bold('embstr')}: at ${plural(length, 'byte')} it is within the limit of 44, so the object and its SDS share one allocation of ${bytes} bytes (${code('createEmbeddedStringObject')}).`,
    raw: (key: Part, length: number, spare: number) =>
      rich`${key} is ${bold('raw')}: ${length > 44 ? `its ${plural(length, 'byte')} are past embstr’s limit of 44` : 'it was built to be edited in place'}, so its SDS is a second allocation, with ${plural(spare, 'spare byte')} (${code('createRawStringObject')}).`,
    reused: (key: Part, value: Part) =>
      rich`${key} is a private int, so ${value} simply overwrites the old number in the same object, and nothing is allocated (${code('incrDecrCommand')}).`,
    unshared: (key: Part, from: string, length: number, capacity: number) =>
      rich`An ${from} cannot be edited in place, so ${key} is copied into a ${bold('raw')} string, however short: ${plural(length, 'byte')} in a capacity of ${formatNumber(capacity)} (${code('dbUnshareStringValue')}).`,
    grown: (length: number, from: number, to: number) =>
      rich`${plural(length, 'byte')} do not fit in a capacity of ${formatNumber(from)}, so the SDS asks for ${length < MEBIBYTE ? 'twice that length' : '1 MB more than that'}. With the allocator’s rounding, ${bold(`the capacity is now ${formatNumber(to)}`)} (${code('sdsMakeRoomFor')}).`,
    fitted: (length: number, capacity: number) =>
      rich`The bytes are written in place: ${formatNumber(length)} fit in the capacity of ${formatNumber(capacity)}, so ${bold('nothing is allocated')} and ${formatNumber(capacity - length)} are still spare (${code('sdsMakeRoomFor')}).`,
  },
  zh: {
    shared: (key, value) =>
      rich`${key} 指向${bold('共享整数')} ${value}。Redis 启动时就建好了 0 到 9999，所以这个值不额外占内存（${code('shared.integers')}）。`,
    int: (key, value) =>
      rich`${key} 的编码是 ${bold('int')}：${value} 能用 64 位整数表示，就直接存在指针的位置上，根本不需要字符串（${code('tryObjectEncoding')}）。`,
    embstr: (key, length, bytes) =>
      rich`${key} 的编码是 ${bold('embstr')}：长度 ${length} 字节，没超过 44，所以对象和 SDS 放在同一块 ${bytes} 字节的内存里（${code('createEmbeddedStringObject')}）。`,
    raw: (key, length, spare) =>
      rich`${key} 的编码是 ${bold('raw')}：${length > 44 ? `长度 ${formatNumber(length)} 字节，超过了 embstr 的上限 44` : '它需要原地修改'}，所以 SDS 单独分配，还有 ${formatNumber(spare)} 字节空闲（${code('createRawStringObject')}）。`,
    reused: (key, value) =>
      rich`${key} 是不共享的 int，${value} 直接覆盖对象里原来的数字，不需要分配内存（${code('incrDecrCommand')}）。`,
    unshared: (key, from, length, capacity) =>
      rich`${from} 不能原地修改，所以不管多短，${key} 都会先复制成 ${bold('raw')}：长度 ${formatNumber(length)} 字节，容量 ${formatNumber(capacity)}（${code('dbUnshareStringValue')}）。`,
    grown: (length, from, to) =>
      rich`容量 ${formatNumber(from)} 装不下 ${formatNumber(length)} 字节，SDS 于是${length < MEBIBYTE ? '按新长度的两倍申请内存' : '多申请 1 MB'}；分配器向上取整后，${bold(`容量变为 ${formatNumber(to)}`)}（${code('sdsMakeRoomFor')}）。`,
    fitted: (length, capacity) =>
      rich`直接原地写入：容量 ${formatNumber(capacity)} 装得下 ${formatNumber(length)} 字节，${bold('不用重新分配')}，还剩 ${formatNumber(capacity - length)} 字节空闲（${code('sdsMakeRoomFor')}）。`,
  },
});

function capacityOf({ sds }: StringPicture): number {
  return sds?.capacity ?? 0;
}

export function describeIn(language: Language): Describe<'string'> {
  const text = messages[language];
  return (picture, event, key) => {
    const { encoding, length } = picture;
    const capacity = capacityOf(picture);
    if (event?.kind === 'rewrite' && event.how === 'reused') return text.reused(key, keyName(picture.text));
    if (event?.kind === 'rewrite' && event.how === 'edited') {
      const { before } = event;
      if (before.encoding !== encoding) return text.unshared(key, before.encoding, length, capacity);
      return length > capacityOf(before)
        ? text.grown(length, capacityOf(before), capacity)
        : text.fitted(length, capacity);
    }
    if (encoding === 'int') return text[picture.isShared ? 'shared' : 'int'](key, keyName(picture.text));
    return encoding === 'embstr'
      ? text.embstr(key, length, picture.bytes)
      : text.raw(key, length, capacity - length);
  };
}
