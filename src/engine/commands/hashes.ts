import type { Bytes } from '../base/bytes';
import { fail, NOT_A_FLOAT, wrongArity } from '../base/errors';
import { type Int64, parseInt64 } from '../base/integers';
import { formatLongDouble, parseLongDouble } from '../base/long-double';
import { mapReply, OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { HashValue } from '../values/hash';
import { int64Argument } from './arguments';
import { deleteNamed, listed } from './collections';
import { addFloatsOrFail, addOrFail } from './counters';

function readHash(call: Call): HashValue | null {
  return call.read(call.argv[1], HashValue);
}

function writeOrCreate(call: Call): HashValue {
  const key = call.argv[1];
  let hash = call.write(key, HashValue);
  if (hash === null) {
    hash = new HashValue(call.keyspace);
    call.db.add(key, hash);
  }
  return hash;
}

/** Returns how many of the fields are new. */
function setFields(call: Call, hash: HashValue): number {
  const { argv } = call;
  for (let index = 2; index < argv.length; index++) hash.makeRoomFor(argv[index]);
  let created = 0;
  for (let index = 2; index < argv.length; index += 2) {
    if (hash.set(argv[index], argv[index + 1])) created++;
  }
  call.modified(argv[1], 'hash', 'hset', argv.length / 2 - 1);
  return created;
}

function hset(call: Call): number {
  if (call.argv.length % 2 === 1) throw wrongArity(call.command.name);
  return setFields(call, writeOrCreate(call));
}

function hmset(call: Call): Reply {
  hset(call);
  return OK;
}

function hsetnx(call: Call): number {
  const hash = writeOrCreate(call);
  return hash.get(call.argv[2]) === null ? setFields(call, hash) : 0;
}

function hincrby(call: Call): Int64 {
  const [, key, field, argument] = call.argv;
  const increment = int64Argument(argument);
  const hash = writeOrCreate(call);
  const current = parseInt64(hash.get(field) ?? '0') ?? fail('ERR hash value is not an integer');
  const sum = addOrFail(current, increment);
  hash.set(field, String(sum));
  call.modified(key, 'hash', 'hincrby');
  return sum;
}

function hincrbyfloat(call: Call): Bytes {
  const [, key, field, argument] = call.argv;
  const increment = parseLongDouble(argument);
  if (increment === null) throw NOT_A_FLOAT;
  if (increment === 'inf' || increment === '-inf') fail('ERR value is NaN or Infinity');
  const hash = writeOrCreate(call);
  const current = parseLongDouble(hash.get(field) ?? '0') ?? fail('ERR hash value is not a float');
  const text = formatLongDouble(addFloatsOrFail(current, increment));
  hash.set(field, text);
  call.modified(key, 'hash', 'hincrbyfloat');
  call.propagateAs(['HSET', key, field, text]);
  return text;
}

function hmget(call: Call): Reply {
  const hash = readHash(call);
  const values = call.argv.slice(2).map((field) => hash?.get(field) ?? null);
  return listed(call, values);
}

function listHalf(call: Call, half: 'fields' | 'values'): Reply {
  const items: Bytes[] = [];
  readHash(call)?.forEach((field, value) => items.push(half === 'fields' ? field : value));
  return listed(call, items);
}

export const HASH_HANDLERS: Handlers = {
  hset,
  hmset,
  hsetnx,
  hincrby,
  hincrbyfloat,
  hdel: (call) => deleteNamed(call, call.write(call.argv[1], HashValue), 'hdel'),
  hget: (call) => readHash(call)?.get(call.argv[2]) ?? null,
  hmget,
  hexists: (call) => Number((readHash(call)?.get(call.argv[2]) ?? null) !== null),
  hstrlen: (call) => readHash(call)?.get(call.argv[2])?.length ?? 0,
  hlen: (call) => readHash(call)?.length ?? 0,
  hkeys: (call) => listHalf(call, 'fields'),
  hvals: (call) => listHalf(call, 'values'),
  hgetall: (call) => mapReply(listed(call, readHash(call)?.items() ?? [])),
};
