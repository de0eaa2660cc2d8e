import { fail } from '../../base/errors';
import { double, mapReply, pushReply, type Reply, setReply, verbatim } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { keyword } from '../arguments';

const TRUE: Reply = { type: 'boolean', value: true };
const FALSE: Reply = { type: 'boolean', value: false };

function attribute({ client }: Call): Reply {
  const reply = 'Some real reply following the attribute';
  // A script never sees attributes.
  if (client.scriptCall !== null) return reply;
  return { type: 'attributed', attributes: ['key-popularity', ['key:123', 90]], reply };
}

function push({ client }: Call): Reply {
  if (client.protocol === 2) fail('ERR RESP2 is not supported by this command');
  client.send(pushReply(['server-cpu-usage', 42]));
  return 'Some real reply following the push reply';
}

/** Client libraries test their parsers against these very values. */
const SAMPLES = new Map<string, (call: Call) => Reply>([
  ['string', () => 'Hello World'],
  ['integer', () => 12345],
  ['double', () => double(3.141)],
  ['bignum', () => ({ type: 'big-number', digits: '1234567999999999999999999999999999999' })],
  ['null', () => null],
  ['array', () => [0, 1, 2]],
  ['set', () => setReply([0, 1, 2])],
  ['map', () => mapReply([0, FALSE, 1, TRUE, 2, FALSE])],
  ['attrib', attribute],
  ['push', push],
  ['verbatim', () => verbatim('This is a verbatim\nstring')],
  ['true', () => TRUE],
  ['false', () => FALSE],
]);

export function debugProtocol(call: Call): Reply {
  const sample =
    SAMPLES.get(keyword(call.argv[2])) ??
    fail(`ERR Wrong protocol type name. Please use one of the following: ${[...SAMPLES.keys()].join('|')}`);
  return sample(call);
}
