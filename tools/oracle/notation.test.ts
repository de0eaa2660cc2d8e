import { expect, test } from 'vitest';
import { maskReply, sortReply, spellOnOneLine, spellReply } from './notation';
import { readReply } from './wire-reply';

const read = (wire: string) => readReply(wire, 0)!.reply;

test.each([
  ['+OK\r\n', '+OK'],
  ['-ERR no\r\n', '-ERR no'],
  ['-ERR no \r\n', '-"ERR no "'],
  ['$3\r\n\r\n\xff\r\n', '"\\r\\n\\xff"'],
  ['*4\r\n$-1\r\n*-1\r\n_\r\n+a b\r\n', '[nil nil-array null +"a b"]'],
  ['%1\r\n:1\r\n~2\r\n,1.5\r\n#t\r\n', 'map[:1 set[double 1.5 boolean t]]'],
])('%j is spelled %s, and is not read until it is whole', (wire, spelling) => {
  expect(spellReply(read(wire))).toEqual([spelling]);
  for (let length = 0; length < wire.length; length++) expect(readReply(wire.slice(0, length), 0)).toBeNull();
});

test.each(['$01\r\na\r\n', '$1\r\nabc', '?1\r\n', '%-1\r\n'])('%j is malformed', (wire) => {
  expect(() => read(wire)).toThrow('Not a valid reply');
});

test('a long reply is wrapped with nothing lost', () => {
  const reply = read(`*2\r\n:0\r\n*100\r\n${'$3\r\nkey\r\n'.repeat(100)}`);
  const lines = spellReply(reply);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(110);
  expect(lines.join('').replaceAll(' ', '')).toBe(spellOnOneLine(reply).replaceAll(' ', ''));
});

test('sorting keeps pairs together, and masking keeps the shape', () => {
  const reply = read('*4\r\n+b\r\n:1\r\n+a\r\n$-1\r\n');
  expect(spellOnOneLine(sortReply(reply, 2))).toBe('[+a nil +b :1]');
  expect(spellOnOneLine(maskReply(reply))).toBe('[<status> <integer> <status> nil]');
});
