import type { Frame } from '../../../engine/frames/frame';
import { formatNumber, type Language, type Localized, plural } from '../../i18n';
import type { ViewText } from '../definition';
import { keyName, rich } from '../kit';
import { sentence } from './encodings';

function sentences(language: Language): Pick<ViewText<'value'>, 'frame' | 'live'> {
  return {
    frame: ({ picture, event, subject }) => sentence({ picture, event, subject, language }),
    live: (picture, subject) => sentence({ picture, event: null, subject, language }),
  };
}

type Nouns = Partial<Record<Frame<'value'>['event']['kind'], [one: string, many: string, zh: string]>>;

const OMITTED: Nouns = {
  found: ['more search', 'more searches', '查找'],
  observe: ['more element', 'more elements', '添加'],
  halve: ['more place', 'more places', '添加'],
  insert: ['more insert', 'more inserts', '插入'],
  delete: ['more deletion', 'more deletions', '删除'],
};
const OTHER_CHANGES = ['more change', 'more changes', '改动'];

export const text: Localized<ViewText<'value'>> = {
  en: {
    title: 'Value',
    ...sentences('en'),
    note: ({ event, picture }) => {
      if (event.kind === 'convert') return rich`encoding changed from ${event.from} to ${event.to}`;
      if (event.kind === 'stream' && event.step === 'open-node' && event.setting)
        return `a new stream node began at ${event.id}`;
      if (event.kind === 'promote') return 'HyperLogLog changed from sparse to dense';
      if (event.kind === 'widen') return `intset widened to ${event.to} bytes a member`;
      if (event.kind === 'rewrite' && picture.kind === 'string' && event.before.encoding !== picture.encoding)
        return `encoding changed from ${event.before.encoding} to ${picture.encoding}`;
      if (event.kind === 'insert')
        return rich`${keyName(event.member)} drew ${plural(event.levels, 'skiplist level')}`;
      if (event.kind === 'found' && event.goal.purpose === 'rank')
        return `rank summed from ${plural(event.path.filter((step) => step.followed).length, 'span')}`;
      return null;
    },
    omitted: (kind, count) => {
      const [one, many] = OMITTED[kind] ?? OTHER_CHANGES;
      return plural(count, one, many);
    },
    empty:
      'There is no value to show. This view opens up one key: a string’s bytes, a listpack, an intset or a skiplist.',
    example: 'Build a leaderboard',
  },
  zh: {
    title: '值',
    ...sentences('zh'),
    note: ({ event, picture }) => {
      if (event.kind === 'convert') return rich`编码从 ${event.from} 变为 ${event.to}`;
      if (event.kind === 'stream' && event.step === 'open-node' && event.setting)
        return `Stream 从 ${event.id} 起用上了新节点`;
      if (event.kind === 'promote') return 'HyperLogLog 从稀疏编码转为稠密编码';
      if (event.kind === 'widen') return `intset 升级为每个成员 ${event.to} 字节`;
      if (event.kind === 'rewrite' && picture.kind === 'string' && event.before.encoding !== picture.encoding)
        return `编码从 ${event.before.encoding} 变为 ${picture.encoding}`;
      if (event.kind === 'insert') return rich`${keyName(event.member)} 在跳表中随机到 ${event.levels} 层`;
      if (event.kind === 'found' && event.goal.purpose === 'rank')
        return `排名由 ${event.path.filter((step) => step.followed).length} 段跨度相加得出`;
      return null;
    },
    omitted: (kind, count) => `${formatNumber(count)} 次${(OMITTED[kind] ?? OTHER_CHANGES)[2]}`,
    empty: '现在没有可显示的值。这里展示一个键的值在内存里的样子：字符串的字节、listpack、intset 或跳表。',
    example: '建一个排行榜',
  },
};
