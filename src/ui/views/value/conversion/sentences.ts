import type { ReactNode } from 'react';
import { defineMessages, formatByteSize, formatNumber, type Language } from '../../../i18n';
import { bold, code, rich } from '../../kit';
import type { Describe } from '../encoding';

type Part = ReactNode;

const messages = defineMessages({
  en: {
    notInteger: 'A member that is not an integer arrives',
    sorted: 'SORT works only on a skiplist',
    tooMany: (setting: Part, limit: string) => rich`The count goes past ${setting} (${limit})`,
    tooLong: (setting: Part, limit: string) => rich`An element is longer than ${setting} (${limit} bytes)`,
    convert: (cause: Part, key: Part, to: Part, cost: Part, name: Part) =>
      rich`${cause}, so ${key} is rebuilt as a ${to}. The same elements take ${cost}, and deleting some will not convert it back (${name}).`,
  },
  zh: {
    notInteger: '来了一个不是整数的成员',
    sorted: 'SORT 只能处理跳表',
    tooMany: (setting, limit) => rich`元素个数超过了 ${setting}（${limit}）`,
    tooLong: (setting, limit) => rich`有元素的长度超过了 ${setting}（${limit} 字节）`,
    convert: (cause, key, to, cost, name) =>
      rich`${cause}，于是 ${key} 被重建为 ${to}。同样的元素，内存 ${cost}；以后删掉元素也不会再转回去（${name}）。`,
  },
});

const FUNCTIONS: Record<string, string> = {
  hash: 'hashTypeConvert',
  set: 'setTypeConvert',
  zset: 'zsetConvert',
};

export function describeIn(language: Language): Describe<'conversion'> {
  const text = messages[language];
  return ({ before, after }, event, key) => {
    if (event?.kind !== 'convert') return null;
    const { setting, limit, to } = event;
    const cause =
      setting === null
        ? text[to === 'skiplist' ? 'sorted' : 'notInteger']
        : text[setting.endsWith('-entries') ? 'tooMany' : 'tooLong'](code(setting), formatNumber(limit));
    const cost = bold(`${formatByteSize(before.bytes)} → ${formatByteSize(after.bytes)}`);
    return text.convert(cause, key, bold(to), cost, code(FUNCTIONS['type' in before ? before.type : 'zset']));
  };
}
