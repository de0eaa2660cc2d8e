import type {
  Fate,
  IntsetPicture,
  ListpackPicture,
  PackedElement,
} from '../../../../engine/frames/encodings';
import type { ValueEvent } from '../../../../engine/frames/value';
import { defineMessages, formatNumber, type Language, plural } from '../../../i18n';
import type { Meaning } from '../../../theme/meaning';
import { type ByteContent, type ByteGroup, hex } from './byte-rows';

export type AnyPacked = ListpackPicture | IntsetPicture;

const messages = defineMessages({
  en: {
    gap: (hidden: number) => `${plural(hidden, 'element')} not drawn`,
    order: 'The lowest byte comes first.',
  },
  zh: { gap: (hidden) => `省略了 ${formatNumber(hidden)} 个元素`, order: '小端序：低位字节在前。' },
});

export const FATE_MEANINGS: Record<Fate, Meaning> = {
  added: 'new',
  updated: 'examined',
  removed: 'evicted',
  shifted: 'moving',
};

const FATE_SIGNS: Record<Fate, string> = { added: '+', updated: '✎', removed: '✕', shifted: '⇄' };

export function fateSign(fate: Fate): string {
  return FATE_SIGNS[fate];
}

/** An element's colour, and a caption with a sign that says the same. */
export function marked(
  { fate }: PackedElement,
  event: ValueEvent | null,
  caption: string,
): Pick<ByteGroup, 'meaning' | 'caption'> {
  if (event?.kind === 'create') return { meaning: 'new', caption };
  return fate
    ? { meaning: FATE_MEANINGS[fate], caption: `${fateSign(fate)}${caption}` }
    : { meaning: 'rest', caption };
}

/** A number in a header. */
export function headerField(
  caption: string,
  bytes: number[],
  value: number,
  about: string,
  language: Language,
): ByteGroup {
  const tip = `${caption} = ${formatNumber(value)}\n${about}\n${messages[language].order}`;
  const cells = bytes.map((byte) => ({ text: hex(byte), tip }));
  return { id: caption, title: String(value), caption, cells, tip };
}

export function windowOf(
  picture: AnyPacked,
  language: Language,
): Omit<ByteContent, 'header' | 'elements' | 'footer'> {
  return {
    first: picture.elements.at(0)?.position ?? 1,
    length: picture.length,
    position: picture.position,
    gap: (id, hidden) => ({
      id,
      title: `…${formatNumber(hidden)}…`,
      caption: '',
      cells: [],
      tip: messages[language].gap(hidden),
    }),
  };
}
