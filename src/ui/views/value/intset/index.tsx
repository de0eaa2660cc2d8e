import { type ReactNode, useMemo } from 'react';
import { defineMessages, formatNumber, type Language, plural, useLanguage } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import { Fact } from '../diagram/Strip';
import type { Describe, Encoding, EncodingProps } from '../encoding';
import { PackedPicture } from '../packed/PackedPicture';
import { describeChange } from '../packed/sentences';
import { intsetContent } from './content';

const messages = defineMessages({
  en: {
    width: 'each',
    hint: 'Bytes in hexadecimal, lowest first',
    state: (key: ReactNode, length: number, width: number) =>
      rich`${key} holds only integers, so it is an ${bold('intset')}: a sorted array of ${plural(length, 'member')}, ${width} bytes each. Equal widths let a lookup be a binary search (${code('intsetSearch')}).`,
    widen: (member: ReactNode, from: number, to: number) =>
      rich`${member} does not fit in ${from} bytes, so ${bold(`every member widens to ${to}`)}, from the last to the first so that none is overwritten. Removing it will not narrow them again (${code('intsetUpgradeAndAdd')}).`,
  },
  zh: {
    width: '每个成员',
    hint: '字节以十六进制显示，低位在前',
    state: (key, length, width) =>
      rich`${key} 的成员全是整数，所以用 ${bold('intset')} 存储：一个有序数组，${formatNumber(length)} 个成员各占 ${width} 字节。宽度相同，就能二分查找（${code('intsetSearch')}）。`,
    widen: (member, from, to) =>
      rich`${from} 字节装不下 ${member}，于是${bold(`所有成员都升级到 ${to} 字节`)}；从后往前搬，才不会互相覆盖。以后即使删掉它也不会降级（${code('intsetUpgradeAndAdd')}）。`,
  },
});

function Picture(props: EncodingProps<'intset'>): ReactNode {
  const { picture, event } = props;
  const language = useLanguage();
  const text = messages[language];
  const content = useMemo(() => intsetContent(picture, event, language), [picture, event, language]);
  const widens = event?.kind === 'widen';
  return (
    <PackedPicture {...props} content={content} hint={text.hint}>
      <Fact name={text.width} meaning={widens ? 'moving' : undefined}>
        int{8 * picture.width}
        {widens && ` → int${8 * event.to}`}
      </Fact>
    </PackedPicture>
  );
}

function describeIn(language: Language): Describe<'intset'> {
  const text = messages[language];
  return (picture, event, key) =>
    event?.kind === 'widen'
      ? text.widen(keyName(event.member), picture.width, event.to)
      : (describeChange(picture, event, language) ?? text.state(key, picture.length, picture.width));
}

export const encoding: Encoding<'intset'> = {
  Picture,
  describe: { en: describeIn('en'), zh: describeIn('zh') },
};
