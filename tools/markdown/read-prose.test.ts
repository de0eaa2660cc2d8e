import { expect, test } from 'vitest';
import { readProse } from './read-prose';

const lesson = (step) =>
  `# Title\n\nWhy?\n\n## Step {#one}\n\n${step}\n\n## End {#interview}\n\nSo.\n\n:::versions\nAlways.\n:::\n`;
const blocksOf = (step) => readProse(lesson(step)).steps[0].blocks;

test('colons in keys and times stay text', () => {
  const text = 'At 12:30, user:name and key:a{{count}} remain.';
  expect(blocksOf(text)).toEqual([{ kind: 'paragraph', content: [text] }]);
});

test('bold may end in Chinese punctuation', () => {
  expect(blocksOf('**注意：**这是')[0].content).toEqual([{ kind: 'strong', content: ['注意：'] }, '这是']);
});

test.each([
  ['<img src=x>', 'Line 7: A lesson cannot hold html'],
  ['::rnu[a]', 'Line 7: ::rnu does not belong here'],
  [':::predict\nWhich?\n\n- a: One\n\n:::', 'Line 10: Every option needs its explanation'],
  [':::task\n- a: Do it\n\n:::', 'one or more ::hint and one ::done'],
  [':::task\n- a: Do it\n\n::miss[No.]{#b}\n::hint[So.]\n::done[Yes.]\n:::', 'of a different goal'],
  [':::claim[So they say]\nNo.\n:::', '{.wrong}'],
  [':::claim[So they say]{.wrong}\n:::claim[Again]{.wrong}\nNo.\n:::', 'cannot stand inside'],
  ['```java\nx();\n```', 'Give the listing a title'],
  [':::chart[Size]{x=n}\n- size: Size\n\n:::', 'then list x and the lines'],
  ['## No id', 'End the heading with its {#id}'],
])('%j is refused', (step, message) => {
  expect(() => blocksOf(step)).toThrow(message);
});
