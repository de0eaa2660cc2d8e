import { expect, test } from 'vitest';
import { lessonLink, parseRoute } from './route';

test.each([
  ['', { page: 'home' }],
  ['#/', { page: 'home' }],
  ['#/sandbox/', { page: 'sandbox' }],
  ['#/learn', { page: 'learn' }],
  [lessonLink('scan-cursor'), { page: 'learn', lesson: 'scan-cursor' }],
  [lessonLink('skiplist', 3), { page: 'learn', lesson: 'skiplist', step: 3 }],
  ['#/learn/skiplist/0', { page: 'unknown' }],
  ['#/drill', { page: 'drill' }],
  ['#/drill/mock?seed=7', { page: 'drill', round: 'mock?seed=7' }],
  ['#/revision', { page: 'revision' }],
  ['#/sandbox/more', { page: 'unknown' }],
  ['#/%', { page: 'unknown' }],
])('%j leads to %j', (hash, route) => {
  expect(parseRoute(hash)).toEqual(route);
});
