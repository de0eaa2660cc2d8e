import { type Bytes, upToNul } from '../../base/bytes';
import { fail } from '../../base/errors';
import { COST } from '../../base/work';
import { OK, type Reply, status } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { estimateOf, HyperLogLog } from '../../structures/hyperloglog';
import { rankOf, REGISTER_COUNT, registerOf } from '../../structures/hyperloglog-registers';
import { decodeRuns, LARGEST_SPARSE_VALUE } from '../../structures/hyperloglog-sparse';
import { murmurHash } from '../../structures/murmur-hash';
import { Sds } from '../../structures/sds';
import { StringValue } from '../../values/string';
import { keyword } from '../arguments';
import { listed } from '../collections';
import { showReading } from '../reading';
import { editable } from '../substrings';
import { testAccuracy, testPacking } from './self-test';

/** For reading only: it may be a copy. */
function inspect(value: StringValue): HyperLogLog {
  const content = value.content instanceof Sds ? value.content : new Sds(value.text);
  if (!HyperLogLog.recognises(content)) fail('WRONGTYPE Key is not a valid HyperLogLog string value.');
  return new HyperLogLog({ content });
}

/** The key's HyperLogLog, created if `value` is null, and ready to be changed in place. */
function open(call: Call, key: Bytes, value: StringValue | null): HyperLogLog {
  if (value === null) {
    call.db.add(key, new StringValue(HyperLogLog.emptyString()));
  } else {
    inspect(value);
    editable(call, key, value);
  }
  call.server.runtime.probe?.interpreting();
  // An `embstr` has just been replaced, and either way the key now holds an SDS.
  const held = value?.content instanceof Sds ? value : call.db.keys.peek(key)!.value;
  return new HyperLogLog(held as StringValue & { content: Sds });
}

function raise(call: Call, key: Bytes, hll: HyperLogLog, register: number, rank: number): number {
  const limit = call.server.settings['hll-sparse-max-bytes'];
  const { sds, isSparse } = hll;
  const former = hll.raise(register, rank, limit);
  call.server.runtime.work.nanos += COST.compareElement + (isSparse ? sds.length * COST.scanWord : 0);
  if (hll.sds !== sds) {
    const cause = rank > LARGEST_SPARSE_VALUE ? null : limit;
    showReading(call, key, { kind: 'promote', sparseLength: sds.length, limit: cause });
  }
  return former;
}

/** Returns whether it was sparse. */
function makeDense(call: Call, key: Bytes, hll: HyperLogLog): boolean {
  const { isSparse, sds } = hll;
  hll.makeDense();
  if (isSparse) showReading(call, key, { kind: 'promote', sparseLength: sds.length, limit: null });
  return isSparse;
}

function pfadd(call: Call): number {
  const { argv } = call;
  const key = argv[1];
  const value = call.write(key, StringValue);
  const hll = open(call, key, value);
  let changes = value === null ? 1 : 0;
  for (let index = 2; index < argv.length; index++) {
    const element = argv[index];
    const hash = murmurHash(element);
    const [register, rank] = [registerOf(hash), rankOf(hash)];
    const former = raise(call, key, hll, register, rank);
    if (rank > former) changes++;
    showReading(call, key, { kind: 'observe', element, hash, register, rank, former });
  }
  if (changes === 0) return 0;
  hll.forgetCount();
  call.modified(key, 'string', 'pfadd', changes);
  return 1;
}

function unionOfKeys(call: Call): { registers: Uint8Array; hasDense: boolean } {
  const registers = new Uint8Array(REGISTER_COUNT);
  let hasDense = false;
  for (const key of call.argv.slice(1)) {
    const value = call.read(key, StringValue);
    if (value === null) continue;
    const hll = inspect(value);
    hll.registers(registers);
    hasDense ||= !hll.isSparse;
    call.server.runtime.work.nanos += value.length * COST.scanWord;
  }
  return { registers, hasDense };
}

function pfcount(call: Call): Reply {
  const [, key, ...others] = call.argv;
  if (others.length > 0) {
    const estimate = estimateOf(unionOfKeys(call).registers);
    showReading(call, key, { kind: 'union', keys: others.length + 1, estimate: Number(estimate) });
    return estimate;
  }
  const value = call.read(key, StringValue);
  if (value === null) return 0;
  const hll = open(call, key, value);
  const wasCached = hll.isCountCached;
  const count = hll.count();
  // Caching the count changes the string, so this read is propagated. It has no keyspace event.
  if (!wasCached) {
    call.changes++;
    call.server.signalModified(call.db.id, key, call.client);
    call.server.runtime.work.nanos += value.length * COST.scanWord;
  }
  showReading(call, key, { kind: 'estimate', wasCached });
  return count;
}

function pfmerge(call: Call): Reply {
  const key = call.argv[1];
  const { registers, hasDense } = unionOfKeys(call);
  const hll = open(call, key, call.write(key, StringValue));
  if (hasDense) makeDense(call, key, hll);
  const own = hll.registers();
  for (let register = 0; register < REGISTER_COUNT; register++) {
    // A sparse register is visited even if it stays, since that can already make the string reserve room.
    if (registers[register] > own[register] || (registers[register] > 0 && hll.isSparse))
      raise(call, key, hll, register, registers[register]);
  }
  hll.forgetCount();
  call.modified(key, 'string', 'pfadd');
  showReading(call, key, { kind: 'union', keys: call.argv.length - 1, estimate: null });
  return OK;
}

function describeRuns(hll: HyperLogLog): Bytes {
  if (!hll.isSparse) fail('ERR HLL encoding is not sparse');
  return decodeRuns(hll.sds)
    .map(({ opcode, value, length }) => `${{ ZERO: 'z:', XZERO: 'Z:', VAL: `v:${value},` }[opcode]}${length}`)
    .join(' ');
}

function pfdebug(call: Call): Reply {
  const [, subcommand, key] = call.argv;
  const hll = open(call, key, call.write(key, StringValue) ?? fail('ERR The specified key does not exist'));
  const name = keyword(subcommand);
  if (name === 'encoding') return status(hll.isSparse ? 'sparse' : 'dense');
  if (name === 'decode') return describeRuns(hll);
  if (name !== 'getreg' && name !== 'todense')
    fail(`ERR Unknown PFDEBUG subcommand '${upToNul(subcommand)}'`);
  if (makeDense(call, key, hll)) call.changes++;
  return name === 'getreg' ? listed(call, [...hll.registers()]) : call.changes;
}

function pfselftest({ server }: Call): Reply {
  testPacking(server.runtime.random);
  testAccuracy(server.runtime.random, server.settings['hll-sparse-max-bytes']);
  return OK;
}

export const HYPERLOGLOG_HANDLERS: Handlers = { pfadd, pfcount, pfmerge, pfdebug, pfselftest };
