import type { IntsetPicture } from '../../../../engine/frames/encodings';
import type { ValueEvent } from '../../../../engine/frames/value';
import { defineMessages, type Language } from '../../../i18n';
import { type ByteContent, hex } from '../packed/byte-rows';
import { headerField, marked, windowOf } from '../packed/content';

const COUNT_OFFSET = 4;

const messages = defineMessages({
  en: {
    width: 'The bytes that every member takes: 2, 4 or 8. It never shrinks.',
    count: 'How many members there are.',
    member: (bits: number) => `A signed ${bits}-bit integer, lowest byte first.`,
  },
  zh: {
    width: '每个成员占的字节数：2、4 或 8，只升不降。',
    count: '成员个数。',
    member: (bits) => `${bits} 位有符号整数，低位字节在前。`,
  },
});

export function intsetContent(
  picture: IntsetPicture,
  event: ValueEvent | null,
  language: Language,
): ByteContent {
  const text = messages[language];
  const { header, width, length } = picture;
  return {
    ...windowOf(picture, language),
    header: [
      headerField('encoding', header.slice(0, COUNT_OFFSET), width, text.width, language),
      headerField('length', header.slice(COUNT_OFFSET), length, text.count, language),
    ],
    elements: picture.elements.map((element) => {
      const index = `[${element.position - 1}]`;
      const tip = `contents${index} = ${element.name}\n${text.member(8 * width)}`;
      const cells = element.data.map((byte) => ({ text: hex(byte), isData: true, tip }));
      return [
        { id: `member ${element.name}`, title: element.name, cells, tip, ...marked(element, event, index) },
      ];
    }),
    footer: [],
  };
}
