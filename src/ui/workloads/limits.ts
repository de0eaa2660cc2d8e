import { limitIn } from '../../engine/base/limit-error';
import { defineMessages, formatByteSize, formatDuration, formatNumber, type Language } from '../i18n';

const messages = defineMessages({
  en: {
    range: (name: string, min: string, max: string) => `${name} must be from ${min} to ${max}.`,
    names: {
      count: 'The number of keys',
      keys: 'The number of keys',
      requests: 'The number of reads',
      elements: 'The number of elements',
      valueBytes: 'The size of a value',
      roomBytes: 'The room for data',
      ttlMs: 'The TTL',
      jitterMs: 'The TTL’s jitter',
      gapMs: 'The time between requests',
      ms: 'A jump of the clock',
    },
  },
  zh: {
    range: (name, min, max) => `${name}必须在 ${min} 到 ${max} 之间。`,
    names: {
      count: '键的数量',
      keys: '键的数量',
      requests: '读取次数',
      elements: '元素个数',
      valueBytes: '值的大小',
      roomBytes: '数据可用的内存',
      ttlMs: '过期时间',
      jitterMs: '过期时间的随机量',
      gapMs: '请求间隔',
      ms: '时钟一次前进的时间',
    },
  },
});

/** The engine's refusal of a number, in the reader's language. */
export function limitText(message: string, language: Language): string {
  const { range, names } = messages[language];
  const limit = limitIn(message);
  if (limit === null || !Object.hasOwn(names, limit.name)) return message;
  const format = (value: number): string => {
    if (/ms$/i.test(limit.name)) return formatDuration(value, language);
    return limit.name.endsWith('Bytes') ? formatByteSize(value) : formatNumber(value);
  };
  return range(names[limit.name as keyof typeof names], format(limit.min), format(limit.max));
}
