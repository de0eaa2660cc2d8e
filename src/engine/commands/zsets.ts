import type { Bytes } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { double, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { ZsetValue } from '../values/zset';
import { floatArgument, keyword } from './arguments';
import { deleteNamed, listed } from './collections';

const NX = 1;
const XX = 2;
const GT = 4;
const LT = 8;
const CH = 16;
const INCR = 32;
const FLAGS = new Map(Object.entries({ nx: NX, xx: XX, gt: GT, lt: LT, ch: CH, incr: INCR }));

const FIRST_LETTER = 'A'.charCodeAt(0);

/** The flag that an argument names, or 0. A score is told by its first byte, which spares it the search. */
function flagOf(argument: Bytes): number {
  return argument.charCodeAt(0) >= FIRST_LETTER ? (FLAGS.get(keyword(argument)) ?? 0) : 0;
}

function checkFlags(flags: number, operands: number): void {
  if (operands === 0 || operands % 2 === 1) throw SYNTAX_ERROR;
  if (flags & NX && flags & XX) fail('ERR XX and NX options at the same time are not compatible');
  if ((flags & NX && flags & (GT | LT)) || (flags & GT && flags & LT)) {
    fail('ERR GT, LT, and/or NX options at the same time are not compatible');
  }
  if (flags & INCR && operands > 2) fail('ERR INCR option supports a single increment-element pair');
}

/** The score that a member is to have, or null if the flags leave it alone. */
function decideScore(flags: number, current: number | null, given: number): number | null {
  if (current === null) return flags & XX ? null : given;
  if (flags & NX) return null;
  const score = flags & INCR ? current + given : given;
  if (Number.isNaN(score)) fail('ERR resulting score is not a number (NaN)');
  return (flags & GT && score <= current) || (flags & LT && score >= current) ? null : score;
}

/** Runs `argv` as ZADD. GEOADD passes one of its own making. */
export function zadd(call: Call, argv = call.argv, impliedFlags = 0): Reply {
  const key = argv[1];
  let flags = impliedFlags;
  let first = 2;
  while (first < argv.length && flagOf(argv[first]) !== 0) flags |= flagOf(argv[first++]);
  checkFlags(flags, argv.length - first);
  // One bad score must change nothing, so all are read first.
  const scores: number[] = [];
  for (let index = first; index < argv.length; index += 2) scores.push(floatArgument(argv[index]));

  let zset = call.write(key, ZsetValue);
  if (zset === null) {
    if (flags & XX) return flags & INCR ? null : 0;
    zset = ZsetValue.startingWith(call.keyspace, argv[first + 1]);
    call.db.add(key, zset);
  }

  let added = 0;
  let changed = 0;
  let score: number | null = null;
  for (let pair = 0; pair < scores.length; pair++) {
    const member = argv[first + 2 * pair + 1];
    const current = zset.store.score(member);
    score = decideScore(flags, current, scores[pair]);
    if (score === null || score === current) continue;
    changed++;
    if (current === null) {
      zset.insert(member, score);
      added++;
    } else {
      zset.store.rescore(member, score);
    }
  }
  if (changed > 0) call.modified(key, 'zset', flags & INCR ? 'zincr' : 'zadd', changed);
  if (flags & INCR) return scoreReply(score);
  return flags & CH ? changed : added;
}

function scoreReply(score: number | null): Reply {
  return score === null ? null : double(score);
}

function readZset(call: Call): ZsetValue | null {
  return call.read(call.argv[1], ZsetValue);
}

function zmscore(call: Call): Reply {
  const zset = readZset(call);
  const scores = call.argv.slice(2).map((member) => scoreReply(zset?.store.score(member) ?? null));
  return listed(call, scores);
}

function zrevrank(call: Call): Reply {
  const zset = readZset(call);
  if (zset === null) return null;
  const rank = zset.store.rank(call.argv[2]);
  return rank === null ? null : zset.length - 1 - rank;
}

export const ZSET_HANDLERS: Handlers = {
  zadd,
  zincrby: (call) => zadd(call, call.argv, INCR),
  zrem: (call) => deleteNamed(call, call.write(call.argv[1], ZsetValue), 'zrem'),
  zcard: (call) => readZset(call)?.length ?? 0,
  zscore: (call) => scoreReply(readZset(call)?.store.score(call.argv[2]) ?? null),
  zmscore,
  zrank: (call) => readZset(call)?.store.rank(call.argv[2]) ?? null,
  zrevrank,
};
