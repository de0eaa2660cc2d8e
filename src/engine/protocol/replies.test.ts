import { describe, expect, test } from 'vitest';
import { bytesFromText, textFromBytes } from '../base/bytes';
import { abridgeReply, MAX_SHOWN_BYTES, MAX_SHOWN_ITEMS } from './abridge-reply';
import { encodeReply } from './encode-reply';
import { formatReply } from './format-reply';
import {
  double,
  errorReply,
  mapReply,
  NULL_ARRAY,
  OK,
  pairsReply,
  pushReply,
  type Reply,
  setReply,
  verbatim,
} from './reply';

const SAMPLES: { reply: Reply; wire: string[]; printed: string[] }[] = [
  { reply: OK, wire: ['+OK|'], printed: ['OK'] },
  { reply: errorReply('ERR a\nb'), wire: ['-ERR a b|'], printed: ['(error) ERR a b'] },
  { reply: 'a\xff', wire: ['$2|a\xff|'], printed: ['"a\\xff"'] },
  { reply: -(2n ** 63n), wire: [':-9223372036854775808|'], printed: ['(integer) -9223372036854775808'] },
  { reply: null, wire: ['$-1|', '_|'], printed: ['(nil)'] },
  { reply: NULL_ARRAY, wire: ['*-1|', '_|'], printed: ['(nil)'] },
  { reply: double(-Infinity), wire: ['$4|-inf|', ',-inf|'], printed: ['"-inf"', '(double) -inf'] },
  { reply: { type: 'boolean', value: true }, wire: [':1|', '#t|'], printed: ['(integer) 1', '(true)'] },
  {
    reply: { type: 'big-number', digits: '12' },
    wire: ['$2|12|', '(12|'],
    printed: ['"12"', '(big number) 12'],
  },
  { reply: verbatim('hi'), wire: ['$2|hi|', '=6|txt:hi|'], printed: ['"hi"', 'hi'] },
  { reply: setReply([]), wire: ['*0|', '~0|'], printed: ['(empty array)', '(empty set)'] },
  { reply: pushReply([1]), wire: ['*1|:1|', '>1|:1|'], printed: ['1) (integer) 1'] },
  {
    reply: mapReply(['k', ['a', 'b']]),
    wire: ['*2|$1|k|*2|$1|a|$1|b|', '%1|$1|k|*2|$1|a|$1|b|'],
    printed: ['1) "k"\n2) 1) "a"\n   2) "b"', '1# "k" => \n   1) "a"\n   2) "b"'],
  },
  {
    reply: pairsReply(['m', double(1.5)]),
    wire: ['*2|$1|m|$3|1.5|', '*1|*2|$1|m|,1.5|'],
    printed: ['1) "m"\n2) "1.5"', '1) 1) "m"\n   2) (double) 1.5'],
  },
];

test.each(SAMPLES)('$wire.0 in RESP2 and RESP3, on the wire and in redis-cli', ({ reply, wire, printed }) => {
  expect(encodeReply(reply, 2).replaceAll('\r\n', '|')).toBe(wire[0]);
  expect(encodeReply(reply, 3).replaceAll('\r\n', '|')).toBe(wire.at(-1));
  expect([formatReply(reply, 2), formatReply(reply, 3)]).toEqual([printed[0], printed.at(-1)]);
});

test('INFO is printed raw, and the same text from GET is not', () => {
  expect(formatReply(verbatim('# A\r\nb:1\r\n'), 2, { argv: ['Info'] })).toBe('# A\nb:1');
  expect(formatReply('b:1\r\n', 2, { argv: ['GET', 'info'] })).toBe('"b:1\\r\\n"');
});

test('the readable form shows UTF-8 as text', () => {
  expect(formatReply([bytesFromText('你')], 2, { readable: true })).toBe('1) "你"');
  expect(formatReply([bytesFromText('你')], 2)).toBe('1) "\\xe4\\xbd\\xa0"');
});

describe('abridging', () => {
  test.each(SAMPLES)('leaves $wire.0 alone', ({ reply }) => {
    expect(abridgeReply(reply)).toEqual({ reply, hiddenItems: 0, hiddenBytes: 0 });
  });

  test('keeps the start of a long array', () => {
    const keys = Array.from({ length: 100_000 }, (_, index) => `k${index}`);
    const kept = keys.slice(0, MAX_SHOWN_ITEMS);
    expect(abridgeReply(keys)).toEqual({
      reply: kept,
      hiddenItems: keys.length - kept.length,
      hiddenBytes: 0,
    });
  });

  test('keeps a field with its value', () => {
    const { reply, hiddenItems } = abridgeReply([mapReply(Array(5000).fill(1))]);
    expect([reply, hiddenItems]).toEqual([
      [mapReply(Array(MAX_SHOWN_ITEMS).fill(1))],
      5000 - MAX_SHOWN_ITEMS,
    ]);
  });

  test('cuts a long string between characters, and drops what follows it', () => {
    const { reply, hiddenItems, hiddenBytes } = abridgeReply([bytesFromText('你'.repeat(20_000)), 'next']);
    const characters = Math.floor(MAX_SHOWN_BYTES / 3);
    expect((reply as string[]).map(textFromBytes)).toEqual(['你'.repeat(characters)]);
    expect([hiddenItems, hiddenBytes]).toEqual([1, 3 * (20_000 - characters)]);
  });
});
