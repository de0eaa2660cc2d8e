import { expect, test } from 'vitest';
import { COURSE } from './course';
import { minutesOf, MOST_ASKED, mostAskedFirst, sevenDayPath, twoHourPath } from './study-paths';

const lessons = [...MOST_ASKED, 'unranked'].sort().map((id) => ({ id, minutes: 6 + (id.length % 5) }));

test('lessons are ordered by how often they are asked, and an unranked one comes last', () => {
  expect(mostAskedFirst(lessons).map(({ id }) => id)).toEqual([...MOST_ASKED, 'unranked']);
});

test('the two-hour path takes the most asked, until the next would not fit', () => {
  const path = twoHourPath(lessons);
  expect(path).toEqual(mostAskedFirst(lessons).slice(0, path.length));
  expect(minutesOf(path)).toBeLessThanOrEqual(120);
  expect(minutesOf(mostAskedFirst(lessons).slice(0, path.length + 1))).toBeGreaterThan(120);
});

test.each([[lessons], [COURSE]])('the seven-day path holds every lesson once, in even days', (all) => {
  const days = sevenDayPath(all);
  expect(days.flat()).toEqual(mostAskedFirst(all));
  const longestLesson = Math.max(...all.map(({ minutes }) => minutes));
  for (const day of days) expect(Math.abs(minutesOf(day) - minutesOf(all) / 7)).toBeLessThan(longestLesson);
});
