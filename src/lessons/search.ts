import type { Prose } from './prose';

/** Names for one thing. A search for any of them looks for them all. */
const SYNONYMS = [
  ['skiplist', '跳表', '跳跃表'],
  ['ziplist', '压缩列表'],
  ['listpack', '紧凑列表'],
  ['quicklist', '快速列表'],
  ['intset', '整数集合'],
  ['sortedset', 'zset', '有序集合'],
  ['hashtable', '哈希表', '散列表'],
  ['sds', '简单动态字符串'],
  ['bitmap', '位图'],
  ['pubsub', '发布订阅'],
  ['bigkey', '大key', '大键'],
  ['eviction', '淘汰'],
  ['transaction', '事务'],
];

const TITLE_SCORE = 1000;
const QUESTION_SCORE = 100;
/** The fields of a block that hold names, not words for the reader. */
const NOT_PROSE = new Set(['kind', 'id', 'name', 'url', 'verdict']);

/** A lesson's words in all its languages. */
export interface Searchable {
  id: string;
  title: string;
  question: string;
  /** The steps, then the interview. */
  pages: string[];
}

export interface Match {
  id: string;
  /** The page that says most about the query, from 1. Null if the whole lesson is about it. */
  page: number | null;
}

/** Without spaces and hyphens, so that "skip list" finds "skiplist" and "大key" finds "大 key". */
function normalized(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s/-]/g, '');
}

function wordsIn(node: unknown): string {
  if (typeof node === 'string') return node;
  if (typeof node !== 'object' || node === null) return '';
  return Object.entries(node)
    .map(([field, child]) => (NOT_PROSE.has(field) ? '' : wordsIn(child)))
    .join('|');
}

export function searchable(id: string, translations: Prose[]): Searchable {
  const inAll = (pick: (prose: Prose) => unknown): string => normalized(wordsIn(translations.map(pick)));
  const steps = translations[0].steps.map((_, index) => inAll((prose) => prose.steps[index]));
  return {
    id,
    title: `${normalized(id)}|${inAll((prose) => prose.title)}`,
    question: inAll((prose) => prose.question),
    pages: [...steps, inAll((prose) => prose.interview)],
  };
}

function mentions(text: string, term: string): number {
  const names = SYNONYMS.find((group) => group.includes(term)) ?? [term];
  return names.reduce((count, name) => count + text.split(name).length - 1, 0);
}

function scoreOf({ title, question, pages }: Searchable, term: string): number {
  return (
    (mentions(title, term) > 0 ? TITLE_SCORE : 0) +
    (mentions(question, term) > 0 ? QUESTION_SCORE : 0) +
    mentions(pages.join('|'), term)
  );
}

function lessonsWithAll(lessons: Searchable[], terms: string[]): Match[] {
  const total = (measure: (term: string) => number): number =>
    terms.reduce((sum, term) => sum + measure(term), 0);
  return lessons
    .filter((lesson) => terms.every((term) => scoreOf(lesson, term) > 0))
    .map((lesson) => ({ lesson, score: total((term) => scoreOf(lesson, term)) }))
    .sort((a, b) => b.score - a.score)
    .map(({ lesson: { id, title, pages } }) => {
      const counts = pages.map((page) => total((term) => mentions(page, term)));
      const isAboutIt = terms.every((term) => mentions(title, term) > 0);
      return { id, page: isAboutIt ? null : counts.indexOf(Math.max(...counts)) + 1 };
    });
}

/** The best match first. It looks for the query as a phrase, and failing that for each of its words. */
export function search(lessons: Searchable[], query: string): Match[] {
  const words = query.split(/\s+/).map(normalized).filter(Boolean);
  if (words.length === 0) return [];
  const byPhrase = lessonsWithAll(lessons, [words.join('')]);
  return byPhrase.length > 0 ? byPhrase : lessonsWithAll(lessons, words);
}
