import { expect, test } from 'vitest';
import { formatByteSize, formatClock, formatDuration, plural } from './format';
import { preferredLanguage } from './messages';

test.each([
  [['zh-TW', 'en'], 'zh'],
  [['fr', 'zh-CN'], 'zh'],
  [['en-GB', 'zh'], 'en'],
  [['fr'], 'en'],
  [[], 'en'],
])('a browser that prefers %j gets %s', (tags, language) => {
  expect(preferredLanguage(tags)).toBe(language);
});

test('byte sizes count in powers of 1,024', () => {
  expect([0, 1023, 1536, 1024 ** 2, -2048].map(formatByteSize)).toEqual([
    '0 B',
    '1,023 B',
    '1.5 KB',
    '1 MB',
    '-2 KB',
  ]);
});

test('a duration takes the largest unit that fits', () => {
  expect([0, 0.25, 999, 1500, 90_000].map((ms) => formatDuration(ms, 'en'))).toEqual([
    '0 ms',
    '250 µs',
    '999 ms',
    '1.5 s',
    '1.5 min',
  ]);
  expect(formatDuration(1500, 'zh')).toBe('1.5 秒');
});

test('the clock shows hours only once there are any', () => {
  expect([0, 65_299, 3_600_000].map(formatClock)).toEqual(['00:00.0', '01:05.2', '1:00:00.0']);
});

test('English counts agree with their noun', () => {
  expect([plural(1, 'key'), plural(1000, 'entry', 'entries')]).toEqual(['1 key', '1,000 entries']);
});
