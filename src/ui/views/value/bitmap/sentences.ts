import type { ReactNode } from 'react';
import type { BitmapEvent } from '../../../../engine/frames/readings';
import { formatNumber as number, type Localized, plural } from '../../../i18n';
import { bold, code, rich } from '../../kit';
import type { Describe } from '../encoding';

type FieldEvent = Extract<BitmapEvent, { action: 'field' }>;

function fieldInEnglish({ type, first, last, former, written, overflow }: FieldEvent): ReactNode {
  const field = rich`Bits ${number(first)} to ${number(last)}, read as ${code(type)},`;
  const rule = code(`OVERFLOW ${overflow}`);
  if (written === null) {
    return rich`${field} are ${bold(former)}${overflow && rich`. The new value does not fit, so ${rule} leaves them alone`} (${code('bitfieldGeneric')}).`;
  }
  return rich`${field} go from ${former} to ${bold(written)}${overflow && rich`: the true result does not fit, so ${rule} decides`} (${code('bitfieldGeneric')}).`;
}

function fieldInChinese({ type, first, last, former, written, overflow }: FieldEvent): ReactNode {
  const field = rich`第 ${number(first)} 到 ${number(last)} 位按 ${code(type)} 解读`;
  const rule = code(`OVERFLOW ${overflow}`);
  if (written === null) {
    return rich`${field}，值为 ${bold(former)}${overflow && rich`。新值放不下，${rule} 让它保持不变`}（${code('bitfieldGeneric')}）。`;
  }
  return rich`${field}，从 ${former} 变为 ${bold(written)}${overflow && rich`：真正的结果放不下，按 ${rule} 处理`}（${code('bitfieldGeneric')}）。`;
}

export const describe: Localized<Describe<'bitmap'>> = {
  en: ({ length }, event, key) => {
    if (event?.kind !== 'bits') {
      return rich`${key} is an ordinary string of ${plural(length, 'byte')}, read as ${bold(plural(length * 8, 'bit'))}. Its size depends on the highest offset ever set, not on how many bits are 1.`;
    }
    const { first, last } = event;
    const place = `Offset ${number(first)} is bit ${first % 8} of byte ${number(Math.floor(first / 8))}`;
    if (last < first) return rich`The range holds no bits of ${key}.`;
    switch (event.action) {
      case 'set':
        return rich`${place}. It was ${event.former}, which is the reply, and is now ${bold(event.bit)}${length > event.formerLength && `. To reach it, the string grew from ${number(event.formerLength)} to ${plural(length, 'byte')}, filled with zeros`} (${code('setbitCommand')}).`;
      case 'get':
        return rich`${place}${first >= length * 8 && ', past the end of the string'}, so one read gives ${bold(event.bit)} (${code('getbitCommand')}).`;
      case 'count':
        return rich`Offsets ${number(first)} to ${number(last)} hold ${bold(plural(event.ones, 'one'))}. No count is stored, so every byte of the range is read (${code('redisPopcount')}).`;
      case 'find':
        return event.found < 0
          ? rich`There is no ${event.bit} from offset ${number(first)} to ${number(last)}, so the reply is ${bold(-1)} (${code('redisBitpos')}).`
          : rich`Scanning from offset ${number(first)}, the first ${event.bit} is at ${bold(number(event.found))}${event.found >= length * 8 && ', since zeros are taken to follow the string'} (${code('redisBitpos')}).`;
      case 'combine':
        return rich`${key} is the ${bold(event.operator)} of ${plural(event.sources, 'string')}, bit by bit. It is as long as the longest, and shorter ones count as padded with zeros (${code('bitopCommand')}).`;
      case 'field':
        return fieldInEnglish(event);
    }
  },
  zh: ({ length }, event, key) => {
    if (event?.kind !== 'bits') {
      return rich`${key} 就是一个 ${number(length)} 字节的普通字符串，被当作 ${bold(number(length * 8))} 个位来读。它的大小取决于写过的最大偏移量，与有多少个 1 无关。`;
    }
    const { first, last } = event;
    const place = `偏移量 ${number(first)} 是第 ${number(Math.floor(first / 8))} 字节的第 ${first % 8} 位`;
    if (last < first) return rich`这个范围不包含 ${key} 的任何一位。`;
    switch (event.action) {
      case 'set':
        return rich`${place}。它原来是 ${event.former}（即返回值），现在是 ${bold(event.bit)}${length > event.formerLength && `。为了容纳它，字符串从 ${number(event.formerLength)} 字节补零到 ${number(length)} 字节`}（${code('setbitCommand')}）。`;
      case 'get':
        return rich`${place}${first >= length * 8 && '，已超出字符串末尾'}，直接得到 ${bold(event.bit)}（${code('getbitCommand')}）。`;
      case 'count':
        return rich`偏移量 ${number(first)} 到 ${number(last)} 之间有 ${bold(number(event.ones))} 个 1。Redis 不保存计数，所以要读遍范围内的每个字节（${code('redisPopcount')}）。`;
      case 'find':
        return event.found < 0
          ? rich`偏移量 ${number(first)} 到 ${number(last)} 之间没有 ${event.bit}，返回 ${bold(-1)}（${code('redisBitpos')}）。`
          : rich`从偏移量 ${number(first)} 开始扫描，第一个 ${event.bit} 在 ${bold(number(event.found))}${event.found >= length * 8 && '，因为字符串之后被视为全是 0'}（${code('redisBitpos')}）。`;
      case 'combine':
        return rich`${key} 是 ${event.sources} 个字符串逐位 ${bold(event.operator)} 的结果，长度与最长的相同，较短的按补零处理（${code('bitopCommand')}）。`;
      case 'field':
        return fieldInChinese(event);
    }
  },
};
