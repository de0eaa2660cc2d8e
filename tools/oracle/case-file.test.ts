import { expect, test } from 'vitest';
import { parseCaseFile, printCaseFile } from './case-file';
import { keepRecordedDigits } from './record-case';

const parse = (...lines: string[]) => parseCaseFile('cases.txt', `${lines.join('\n')}\n`);

test('a file is printed as it was read', () => {
  const lines = [
    '# top',
    '',
    '== one',
    '# why',
    '> GET a',
    '-ERR a > b',
    '',
    '2 varies> TIME',
    '[',
    '  :1',
    ']',
  ];
  expect(printCaseFile(parse(...lines))).toBe(`${lines.join('\n')}\n`);
});

test('a step has a connection, a mark and arguments in UTF-8', () => {
  expect(parse('== one', '2 unordered> SADD "a b" é').cases[0].steps).toMatchObject([
    { connection: '2', mark: 'unordered', argv: ['SADD', 'a b', '\xc3\xa9'] },
  ]);
});

test.each([
  ['get a', 'a command starts with "> "'],
  ['> GET "a', 'unbalanced quotes'],
  ['>', 'nothing follows'],
  ['sorted> GET a', 'before ">" go'],
  ['wait> soon', 'wait takes a number'],
])('the line %j is refused with its place', (line, problem) => {
  expect(() => parse('== one', '> PING', line)).toThrow(`cases.txt:3: ${problem}`);
});

test("x86's last digits do not replace recorded ones, but a real difference does", () => {
  const caseOf = (command: string, reply: string) => parse('== one', `> ${command} a 0.1`, reply).cases[0];
  const kept = (command: string, reply: string) =>
    keepRecordedDigits(caseOf(command, '"128.1"'), caseOf(command, reply)).steps[0].replyLines;
  expect(kept('INCRBYFLOAT', '"128.10000000000000001"')).toEqual(['"128.1"']);
  expect(kept('INCRBYFLOAT', '"128.2"')).toEqual(['"128.2"']);
  expect(kept('GETSET', '"128.10000000000000001"')).toEqual(['"128.10000000000000001"']);
});
