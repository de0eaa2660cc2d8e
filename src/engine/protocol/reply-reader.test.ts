import { describe, expect, it } from 'vitest';
import { encodeReply } from './encode-reply';
import {
  double,
  errorReply,
  mapReply,
  NULL_ARRAY,
  OK,
  pushReply,
  type Reply,
  setReply,
  status,
  verbatim,
} from './reply';
import { MalformedReply, ReplyReader } from './reply-reader';

const REPLIES: Reply[] = [
  OK,
  status('PONG'),
  errorReply('MOVED 1 10.0.0.2:6379'),
  -7,
  2n ** 63n - 1n,
  '',
  'two\r\nlines',
  null,
  [],
  ['a', [1, [null]], 'b'],
  mapReply(['k', setReply(['x']), 'empty', mapReply([])]),
  pushReply(['message', 'news', 'hi']),
  double(-Infinity),
  double(1.5),
  verbatim('text'),
  { type: 'boolean', value: true },
  { type: 'big-number', digits: '123' },
  { type: 'attributed', attributes: ['a', 1], reply: 'value' },
];

function readInChunks(stream: string, size: number): Reply[] {
  const reader = new ReplyReader();
  const replies: Reply[] = [];
  for (let start = 0; start < stream.length; start += size) {
    reader.feed(stream.slice(start, start + size));
    for (let reply = reader.next(); reply !== undefined; reply = reader.next()) replies.push(reply);
  }
  return replies;
}

describe('ReplyReader', () => {
  it.each([1, 2, 3, 7, 1000])('reads back what was encoded, in chunks of %i', (size) => {
    expect(readInChunks(REPLIES.map((reply) => encodeReply(reply, 3)).join(''), size)).toEqual(REPLIES);
  });

  it('tells the two nulls of RESP2 apart', () => {
    expect(readInChunks('$-1\r\n*-1\r\n', 4)).toEqual([null, NULL_ARRAY]);
  });

  it('hands over what follows a reply', () => {
    const reader = new ReplyReader();
    reader.feed('+FULLRESYNC id 0\r\n$5\r\nREDIS');
    expect(reader.next()).toEqual(status('FULLRESYNC id 0'));
    expect(reader.takeRest()).toBe('$5\r\nREDIS');
    expect(reader.next()).toBeUndefined();
  });

  it.each(['HTTP/1.1 400\r\n', '$x\r\n', '$1\r\nab\r\n', ':1x\r\n'])('refuses %j', (stream) => {
    expect(() => readInChunks(stream, 100)).toThrow(MalformedReply);
  });
});
