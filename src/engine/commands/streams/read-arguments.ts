import { type Bytes, upToNul } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import type { Call } from '../../server/call';
import type { StreamValue } from '../../values/stream';
import { MAX_ID, MIN_ID, type StreamId } from '../../values/stream-id';
import { integerArgument, OptionReader } from '../arguments';
import { timeoutFromMs } from '../timeout-arguments';
import { idArgument, isSymbol } from './id-arguments';

export interface ReadRequest {
  keys: Bytes[];
  /** One for each key. */
  idTexts: Bytes[];
  /** 0 if none was given. */
  count: number;
  /** Null without BLOCK. */
  timeoutMs: number | null;
  /** Null for XREAD. */
  member: { group: Bytes; consumer: Bytes } | null;
  skipsPending: boolean;
}

export function readRequest({ argv, client, command }: Call): ReadRequest {
  const isForGroup = command.name === 'xreadgroup';
  const requireGroup = (option: string): void => {
    if (!isForGroup)
      fail(`ERR The ${option} option is only supported by XREADGROUP. You called XREAD instead.`);
  };
  const request: ReadRequest = {
    keys: [],
    idTexts: [],
    count: 0,
    timeoutMs: null,
    member: null,
    skipsPending: false,
  };

  const reader = new OptionReader(argv, 1);
  for (let name = reader.keyword(); name !== 'streams'; name = reader.keyword()) {
    if (name === 'block') {
      const timeout = reader.value();
      if (client.scriptCall !== null)
        fail(`ERR ${upToNul(argv[0])} command is not allowed with BLOCK option from scripts`);
      request.timeoutMs = timeoutFromMs(timeout);
    } else if (name === 'count') {
      request.count = Math.max(0, integerArgument(reader.value()));
    } else if (name === 'group') {
      request.member = { group: reader.value(), consumer: reader.value() };
      requireGroup('GROUP');
    } else if (name === 'noack') {
      requireGroup('NOACK');
      request.skipsPending = true;
    } else throw SYNTAX_ERROR;
  }

  const { remaining } = reader;
  if (remaining === 0) throw SYNTAX_ERROR;
  if (remaining % 2 === 1)
    fail("ERR Unbalanced XREAD list of streams: for each stream key an ID or '$' must be specified.");
  if (isForGroup && request.member === null) fail('ERR Missing GROUP option for XREADGROUP');
  request.keys = argv.slice(-remaining, -remaining / 2);
  request.idTexts = argv.slice(-remaining / 2);
  return request;
}

/** The ID after which to read. A group's `>`, which asks for new entries, is the greatest ID. */
export function readPosition(argument: Bytes, stream: StreamValue | null, isForGroup: boolean): StreamId {
  if (isSymbol(argument, '$')) {
    if (!isForGroup) return stream?.lastId ?? MIN_ID;
    fail(
      'ERR The $ ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer ' +
        'by specifying a proper ID, or use the > ID to get new messages. The $ ID would just return an empty ' +
        'result set.',
    );
  }
  if (!isSymbol(argument, '>')) return idArgument(argument);
  if (isForGroup) return MAX_ID;
  fail(
    'ERR The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.',
  );
}
