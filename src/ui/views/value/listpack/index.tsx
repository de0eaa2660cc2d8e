import { type ReactNode, useMemo } from 'react';
import { formatNumber, plural, useLanguage } from '../../../i18n';
import { bold, code, rich } from '../../kit';
import { OfferMap } from '../diagram/ReadAs';
import type { Encoding, EncodingProps } from '../encoding';
import { PackedPicture } from '../packed/PackedPicture';
import { describeChange } from '../packed/sentences';
import { ZiplistSwitch } from '../ziplist/ZiplistSwitch';
import { listpackContent } from './content';
import { MakeSkiplist } from './MakeSkiplist';

const HINT = {
  en: 'Each entry: encoding (str, int) · data · its own length (←), in hexadecimal',
  zh: '每个 entry：编码（str、int）· 数据 · 自身长度（←），均为十六进制',
};

function Picture(props: EncodingProps<'listpack'>): ReactNode {
  const { picture, event, subject } = props;
  const language = useLanguage();
  const content = useMemo(() => listpackContent(picture, event, language), [picture, event, language]);
  return (
    <PackedPicture {...props} content={content} hint={HINT[language]}>
      {picture.type === 'zset' && <MakeSkiplist subject={subject} />}
      {picture.type === 'zset' && (
        <OfferMap subject={subject} scores={picture.elements.map(({ entries }) => Number(entries[1].text))} />
      )}
      <ZiplistSwitch subject={subject} isShown={false} />
    </PackedPicture>
  );
}

export const encoding: Encoding<'listpack'> = {
  Picture,
  describe: {
    en: (picture, event, key) => {
      const { type, byteLength, setting, limit } = picture;
      const [name, other, pairs] =
        type === 'hash'
          ? ['hash', 'hash table', 'fields and values']
          : ['sorted set', 'skiplist', 'members and scores'];
      return (
        describeChange(picture, event, 'en') ??
        rich`${key} is a small ${name}, so it is a ${bold('listpack')}, not a ${other}: ${pairs} alternate in one block of ${plural(byteLength, 'byte')}, searched entry by entry. Its limit is ${code(setting)}, now ${formatNumber(limit)}.`
      );
    },
    zh: (picture, event, key) => {
      const { type, byteLength, setting, limit } = picture;
      const [name, other, pairs] =
        type === 'hash' ? ['哈希', '哈希表', '字段和值'] : ['有序集合', '跳表', '成员和分数'];
      return (
        describeChange(picture, event, 'zh') ??
        rich`${key} 是个小${name}，所以用的是 ${bold('listpack')} 而不是${other}：${pairs}交替排在一块 ${formatNumber(byteLength)} 字节的连续内存里，查找靠逐项遍历。上限 ${code(setting)} 现在是 ${formatNumber(limit)}。`
      );
    },
  },
};
