import { expect, test } from 'vitest';
import { readReviews, reviewed, timesUntilDue } from './reviews';
import { lessonsIn, readRoundLink, roundLink } from './round-link';

const DAY = 86_400_000;
const NOW = 20_000 * DAY;
const stored = (reviews) => readReviews(reviews.map((review) => JSON.stringify(review)));
const waitAfter = (mark) => timesUntilDue(reviewed([], 'q', mark, NOW), NOW).get('q');

test('a miss is due at once, and a dated answer sooner than a right one', () => {
  expect(waitAfter('wrong')).toBe(0);
  expect(waitAfter('dated')).toBeGreaterThanOrEqual(DAY);
  expect(waitAfter('right')).toBeGreaterThan(waitAfter('dated'));
});

test('each right answer lengthens the wait, across being stored', () => {
  let reviews = stored(reviewed([], 'q', 'right', NOW));
  for (let round = 0; round < 3; round++) {
    const [{ due, last_review }] = reviews;
    reviews = stored(reviewed(reviews, 'q', 'right', due));
    expect(reviews).toHaveLength(1);
    expect(reviews[0].due - due).toBeGreaterThan(due - last_review);
  }
});

test('of an imported review and one made here, the later counts, and damaged ones are dropped', () => {
  const [newer, older] = [NOW + DAY, NOW].map((time) => reviewed([], 'q', 'right', time)[0]);
  expect(stored([newer, { id: 'p' }, older, null])).toEqual([newer]);
});

test('a clock that was set back loses no review', () => {
  expect(reviewed(reviewed([], 'q', 'right', NOW), 'q', 'right', NOW - 9 * DAY)[0].reps).toBe(2);
});

test.each([
  { mode: 'practice' },
  { mode: 'mock', chapters: ['data-types', 'under-the-hood'], seed: 0 },
  { mode: 'practice', lessons: ['skiplist'] },
])('a link holds %j', (plan) => {
  expect(readRoundLink(roundLink(plan).replace('#/drill/', ''))).toEqual(plan);
});

test('a round covers only the chapters of its link', () => {
  const chapters = lessonsIn({ chapters: ['under-the-hood'] }).map(({ chapter }) => chapter.id);
  expect([...new Set(chapters)]).toEqual(['under-the-hood']);
});

test.each([
  'exam',
  'mock?seed=-1',
  'mock?seed=',
  'mock?seed=99999999999',
  'mock?chapters=',
  'mock?chapters=data-types,__proto__',
  'mock?chapters=data-types&lessons=skiplist',
])('%j is refused', (round) => {
  expect(readRoundLink(round)).toBeNull();
});
