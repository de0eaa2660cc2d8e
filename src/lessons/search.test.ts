import { expect, test } from 'vitest';
import { COURSE, loadTranslations } from './course';
import { search, searchable } from './search';

const lessons = await Promise.all(
  COURSE.map(async (entry) => searchable(entry.id, Object.values(await loadTranslations(entry)))),
);

test.each([
  ['skiplist', 'skiplist'],
  ['跳表', 'skiplist'],
  ['跳跃表', 'skiplist'],
  [' Skip  List ', 'skiplist'],
  ['渐进式rehash', 'incremental-rehash'],
  ['ＬＲＵ', 'approximate-lru'],
  ['红黑树 跳表', 'skiplist'],
])('%j finds %s first', (query, id) => {
  expect(search(lessons, query)[0].id).toBe(id);
});

test('both names of a thing find the same lessons', () => {
  expect(search(lessons, '跳表')).toEqual(search(lessons, 'skiplist'));
});

test('a word deep in a lesson leads to its page', () => {
  const { stepIds } = COURSE.find(({ id }) => id === 'skiplist').card.en;
  expect(search(lessons, 'B+ tree')).toContainEqual({ id: 'skiplist', page: stepIds.length + 1 });
});

test.each(['', ' - ', '.*[', '__proto__'])('%j finds nothing', (query) => {
  expect(search(lessons, query)).toEqual([]);
});
