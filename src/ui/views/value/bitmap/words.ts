import { defineMessages } from '../../../i18n/messages';

export const words = defineMessages({
  en: {
    name: 'The bits of a string',
    bits: 'bits',
    bytes: 'bytes',
    hint: 'Above each byte: the offset of its first bit, and its value',
    bitTip: (offset: string, byte: string, index: number) => `Offset ${offset}\n${byte} × 8 + ${index}`,
  },
  zh: {
    name: '字符串的各个位',
    bits: '位',
    bytes: '字节',
    hint: '每个字节上方：首位的偏移量，以及字节的值',
    bitTip: (offset, byte, index) => `偏移量 ${offset}\n${byte} × 8 + ${index}`,
  },
});

export type Words = typeof words.en;
