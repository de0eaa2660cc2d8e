import { type Bytes, upToNul } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import { type Int64, INT64_MAX } from '../../base/integers';
import type { Reply } from '../../protocol/reply';
import { type Call, type Handlers, ofKind } from '../../server/call';
import { StreamValue } from '../../values/stream';
import type { PendingEntry } from '../../values/stream-group';
import {
  compareIds,
  formatId,
  idAfter,
  idToKey,
  MIN_ID,
  type StreamId,
  unsignedSum,
} from '../../values/stream-id';
import { int64Argument, integerArgument, integerInRange, keyword, OptionReader } from '../arguments';
import { idArgument, parseId, startArgument } from './id-arguments';
import { OpenGroup } from './open-group';
import { entryReply } from './ranges';

const FIRST_ID = 5;
const DEFAULT_AUTOCLAIM_COUNT = 100;
/** XAUTOCLAIM looks at this many pending entries for each one that it may claim, and no more. */
const ATTEMPTS_PER_CLAIM = 10;
const ID_STRUCT_BYTES = 16;
/** Redis reserves an ID's room for each of COUNT, which cannot succeed beyond a process's address space. */
const ADDRESS_SPACE_BYTES = 2 ** 47;

/** One XCLAIM or XAUTOCLAIM: its terms, and what it has done so far. */
class Claim {
  deliveryTime: number;
  /** Negative leaves the count to rise by itself. */
  deliveryCount: Int64 = -1;
  /** Claim an entry even if it is not pending, which is how a delivery is repeated on a replica. */
  isForced = false;
  wantsIdsOnly = false;
  readonly claimed: Reply[] = [];
  readonly vanished: Bytes[] = [];

  constructor(
    private readonly open: OpenGroup,
    private readonly minIdle: number,
  ) {
    this.deliveryTime = open.now;
  }

  get handled(): number {
    return this.claimed.length + this.vanished.length;
  }

  attempt(id: StreamId, idText: Bytes): void {
    const { open } = this;
    const { call, stream, group } = open;
    let pending = group.findPending(id);
    const entry = stream.find(id);
    if (entry === null) {
      // Its data has been deleted or trimmed away, so nobody could ever process it.
      if (pending === null) return;
      open.report?.({ step: 'vanished' }, pending.consumer, id);
      group.forget(id);
      this.vanished.push(idText);
    } else {
      if (pending === null ? !this.isForced : !this.isIdleEnough(pending)) return;
      const counted = unsignedSum(pending?.deliveryCount ?? 1, this.wantsIdsOnly ? 0 : 1);
      const consumer = open.meetConsumer(call.argv[3]);
      pending = group.assign(
        id,
        consumer,
        this.deliveryTime,
        this.deliveryCount < 0 ? counted : this.deliveryCount,
      );
      open.report?.({ step: 'claimed' }, consumer, id);
      this.claimed.push(this.wantsIdsOnly ? formatId(id) : entryReply(call, entry));
    }
    open.propagateClaim(pending, idText);
    call.changes++;
  }

  private isIdleEnough({ id, consumer, deliveryTime }: PendingEntry): boolean {
    const { open, minIdle } = this;
    const idle = Math.max(0, open.now - deliveryTime);
    open.report?.({ step: 'examine', idle, minIdle }, consumer, id);
    return idle >= minIdle;
  }
}

function xclaim(call: Call): Reply {
  const { argv } = call;
  const open = OpenGroup.named(call, argv[1], call.read(argv[1], StreamValue), argv[2]);
  const claim = new Claim(open, integerArgument(argv[4], 'ERR Invalid min-idle-time argument for XCLAIM'));
  const ids: StreamId[] = [];
  for (const argument of argv.slice(FIRST_ID)) {
    const id = parseId(argument);
    if (id === null) break;
    ids.push(id);
  }
  const lastId = readClaimOptions(new OptionReader(argv, FIRST_ID + ids.length), claim, open.now);

  call.propagateAs();
  const movesGroup = compareIds(lastId, open.group.lastId) > 0;
  if (movesGroup) open.group.lastId = lastId;
  ids.forEach((id, index) => claim.attempt(id, argv[FIRST_ID + index]));
  if (movesGroup && claim.handled === 0) {
    open.propagatePosition();
    call.changes++;
  }
  return claim.claimed;
}

/** Sets the claim's terms, and returns LASTID. */
function readClaimOptions(reader: OptionReader, claim: Claim, now: number): StreamId {
  let lastId = MIN_ID;
  while (reader.remaining > 0) {
    const option = reader.value();
    const name = keyword(option);
    const hasValue = reader.remaining > 0;
    const integer = (): Int64 =>
      int64Argument(reader.value(), `ERR Invalid ${name.toUpperCase()} option argument for XCLAIM`);
    if (name === 'force') claim.isForced = true;
    else if (name === 'justid') claim.wantsIdsOnly = true;
    else if (name === 'idle' && hasValue) claim.deliveryTime = now - Number(integer());
    else if (name === 'time' && hasValue) claim.deliveryTime = Number(integer());
    else if (name === 'retrycount' && hasValue) claim.deliveryCount = integer();
    else if (name === 'lastid' && hasValue) lastId = idArgument(reader.value());
    else fail(`ERR Unrecognized XCLAIM option '${upToNul(option)}'`);
  }
  // The client's clock may be a little ahead, which is no reason to fail.
  if (claim.deliveryTime < 0 || claim.deliveryTime > now) claim.deliveryTime = now;
  return lastId;
}

function xautoclaim(call: Call): Reply {
  const { argv } = call;
  const value = call.db.lookup(argv[1], 'read');
  const minIdle = integerArgument(argv[4], 'ERR Invalid min-idle-time argument for XAUTOCLAIM');
  const start = startArgument(argv[5]);
  let count = DEFAULT_AUTOCLAIM_COUNT;
  let wantsIdsOnly = false;
  for (const reader = new OptionReader(argv, 6); reader.remaining > 0;) {
    const name = reader.keyword();
    if (name === 'justid') wantsIdsOnly = true;
    else if (name === 'count')
      count = integerInRange(reader.value(), 1, INT64_MAX / BigInt(ID_STRUCT_BYTES), 'ERR COUNT must be > 0');
    else throw SYNTAX_ERROR;
  }
  const open = OpenGroup.named(call, argv[1], ofKind(value, StreamValue), argv[2]);
  if (count * ID_STRUCT_BYTES > ADDRESS_SPACE_BYTES)
    fail('ERR Insufficient memory, failed allocating transient memory, COUNT too high.');

  call.propagateAs();
  const claim = new Claim(open, minIdle);
  claim.wantsIdsOnly = wantsIdsOnly;
  const pendingFrom = (id: StreamId | null): StreamId | undefined =>
    id === null ? undefined : open.group.pending.ceiling(idToKey(id))?.id;
  let next = pendingFrom(start);
  for (
    let left = count * ATTEMPTS_PER_CLAIM;
    next !== undefined && left > 0 && claim.handled < count;
    left--
  ) {
    claim.attempt(next, formatId(next));
    next = pendingFrom(idAfter(next));
  }
  return [formatId(next ?? MIN_ID), claim.claimed, claim.vanished];
}

export const STREAM_CLAIM_HANDLERS: Handlers = { xclaim, xautoclaim };
