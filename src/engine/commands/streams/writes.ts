import { type Bytes, upToNul } from '../../base/bytes';
import { fail, NO_SUCH_KEY, SYNTAX_ERROR, wrongArity } from '../../base/errors';
import type { Int64 } from '../../base/integers';
import { NONE } from '../../structures/listpack';
import { OK, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { StreamValue } from '../../values/stream';
import {
  compareIds,
  formatId,
  idAfter,
  isZeroId,
  MAX_ID,
  MIN_ID,
  type StreamId,
} from '../../values/stream-id';
import { type TrimRule, trimStream } from '../../values/stream-trim';
import { int64Argument, keyword, OptionReader } from '../arguments';
import { idArgument, idArguments, isSymbol } from './id-arguments';
import { TrimOptions } from './trim-arguments';

/** The ID that XADD asks for. Null leaves that part to the stream. */
interface WantedId {
  ms: Int64 | null;
  seq: Int64 | null;
}

function xadd(call: Call): Reply {
  const { argv } = call;
  const key = argv[1];
  const options = new TrimOptions(call);
  let mayCreate = true;
  let idAt = 2;
  while (idAt < argv.length && argv[idAt] !== '*') {
    const next = options.read(idAt);
    if (next === null) {
      if (keyword(argv[idAt]) !== 'nomkstream') break;
      mayCreate = false;
    }
    idAt = next ?? idAt + 1;
  }
  const wanted = wantedId(argv[idAt] ?? '*');
  const rule = options.rule();
  const pairs = argv.slice(idAt + 1);
  if (pairs.length === 0 || pairs.length % 2 === 1) throw wrongArity('xadd');
  if (wanted.ms === 0 && wanted.seq === 0) fail('ERR The ID specified in XADD must be greater than 0-0');

  let stream = call.write(key, StreamValue);
  if (stream === null) {
    if (!mayCreate) return null;
    call.db.add(key, (stream = new StreamValue(call.keyspace)));
  }
  const id = chooseId(stream.lastId, wanted, call.keyspace.now);
  stream.append(id, pairs);
  call.modified(key, 'stream', 'xadd');
  if (rule !== null && trimStream(stream, rule) > 0) call.notify(key, 'stream', 'xtrim');

  const idText = formatId(id);
  const repeatable = withExactTrim(argv, stream, rule, options.thresholdAt);
  if (wanted.seq === null) repeatable[idAt] = idText;
  call.propagateAs(repeatable);
  call.server.blocking.signalReady(call.db.id, key, 'stream');
  return idText;
}

function wantedId(argument: Bytes): WantedId {
  if (isSymbol(argument, '*')) return { ms: null, seq: null };
  if (!argument.includes('*') || !/^[^-]*-\*$/.test(upToNul(argument))) return idArgument(argument);
  return { ms: idArgument(argument.replace('*', '0')).ms, seq: null };
}

/** IDs only ever rise. If the clock has gone back, the last ID's time is kept and its counter goes on. */
function chooseId(lastId: StreamId, { ms, seq }: WantedId, now: number): StreamId {
  const next =
    idAfter(lastId) ?? fail('ERR The stream has exhausted the last possible ID, unable to add more items');
  if (ms === null) return now > lastId.ms ? { ms: now, seq: 0 } : next;
  if (seq === null && ms === lastId.ms) {
    // Redis 7.0 gives this unrelated error when the counter of one millisecond has run out.
    return next.ms === ms ? next : fail('ERR Elements are too large to be stored');
  }
  const id = { ms, seq: seq ?? 0 };
  if (compareIds(id, lastId) <= 0)
    fail('ERR The ID specified in XADD is equal or smaller than the target stream top item');
  return id;
}

/** What `~` drops depends on where the nodes end, which may differ on a replica. So it is told the outcome. */
function withExactTrim(
  argv: readonly Bytes[],
  stream: StreamValue,
  rule: TrimRule | null,
  thresholdAt: number,
): Bytes[] {
  const exact = [...argv];
  if (rule?.isApproximate) {
    exact[thresholdAt - 1] = '=';
    exact[thresholdAt] =
      typeof rule.threshold === 'number' ? String(stream.length) : formatId(firstStoredId(stream));
  }
  return exact;
}

/** It may be a tombstone's. */
function firstStoredId(stream: StreamValue): StreamId {
  const node = stream.nodes.first();
  return node === null || node.first() === NONE ? MAX_ID : node.idAt(node.first());
}

function xtrim(call: Call): Reply {
  const { argv } = call;
  const options = new TrimOptions(call);
  const rule = options.readAll();
  const stream = call.write(argv[1], StreamValue);
  if (stream === null) return 0;
  const dropped = trimStream(stream, rule);
  if (dropped > 0) {
    call.modified(argv[1], 'stream', 'xtrim', dropped);
    call.propagateAs(withExactTrim(argv, stream, rule, options.thresholdAt));
  }
  return dropped;
}

function xdel(call: Call): Reply {
  const { argv } = call;
  const stream = call.write(argv[1], StreamValue);
  if (stream === null) return 0;
  const deleted = idArguments(argv, 2).filter((id) => stream.delete(id)).length;
  if (deleted > 0) call.modified(argv[1], 'stream', 'xdel', deleted);
  return deleted;
}

function xsetid(call: Call): Reply {
  const { argv } = call;
  const id = idArgument(argv[2]);
  let entriesAdded: Int64 | null = null;
  let maxDeletedId = MIN_ID;
  for (const reader = new OptionReader(argv, 3); reader.remaining > 0;) {
    const name = reader.keyword();
    if (name === 'entriesadded') {
      entriesAdded = int64Argument(reader.value());
      if (entriesAdded < 0) fail('ERR entries_added must be positive');
    } else if (name === 'maxdeletedid') {
      maxDeletedId = idArgument(reader.value());
      if (compareIds(id, maxDeletedId) < 0)
        fail('ERR The ID specified in XSETID is smaller than the provided max_deleted_entry_id');
    } else throw SYNTAX_ERROR;
  }

  const stream = call.write(argv[1], StreamValue);
  if (stream === null) throw NO_SUCH_KEY;
  if (compareIds(id, stream.lastEntry()?.id ?? MIN_ID) < 0)
    fail('ERR The ID specified in XSETID is smaller than the target stream top item');
  if (entriesAdded !== null && entriesAdded < stream.length)
    fail('ERR The entries_added specified in XSETID is smaller than the target stream length');

  stream.lastId = id;
  stream.entriesAdded = entriesAdded ?? stream.entriesAdded;
  if (!isZeroId(maxDeletedId)) stream.maxDeletedId = maxDeletedId;
  announceBookkeeping(call, argv[1], 'xsetid');
  return OK;
}

/** For a change that leaves the entries alone. It is saved and propagated, but does not disturb a WATCH. */
export function announceBookkeeping(call: Call, key: Bytes, event: string): void {
  call.changes++;
  call.notify(key, 'stream', event);
}

export const STREAM_WRITE_HANDLERS: Handlers = { xadd, xtrim, xdel, xsetid };
