import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { bytesFromArray } from '../../src/engine/base/bytes';
import { formatDouble, formatFixed, parseDouble, parseDoubleLoosely } from '../../src/engine/base/floats';
import { globMatches } from '../../src/engine/base/glob';
import { addInt64, parseInt64, toInt64 } from '../../src/engine/base/integers';
import { addLongDoubles, formatLongDouble, parseLongDouble } from '../../src/engine/base/long-double';
import { Intset } from '../../src/engine/structures/intset';
import { Listpack } from '../../src/engine/structures/listpack';
import { Client } from '../oracle/client';
import { startRealRedis } from '../oracle/real-redis';
import type { Server } from '../oracle/server';
import { elementsOf, textOf } from '../oracle/wire-reply';

let server: Server | undefined;
let client: Client;

beforeAll(async () => {
  server = await startRealRedis();
  client = await Client.connect(server);
  await client.call('CONFIG', 'SET', 'rdbcompression', 'no', 'hash-max-listpack-value', '100000');
});
afterAll(() => server?.stop());

/** The reply's text, or null for an error. */
async function ask(...argv: string[]) {
  const reply = await client.call(...argv);
  return reply.type === '-' ? null : textOf(reply);
}

function forAll<T>(arbitrary: fc.Arbitrary<T>, numRuns: number, check: (value: T) => Promise<void>) {
  const property = fc.asyncProperty(arbitrary, check).beforeEach(async () => void (await ask('FLUSHALL')));
  return fc.assert(property, { seed: 1, numRuns });
}

const ARM = process.arch === 'arm64';
const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((chosen) => chosen.join(''));

const int64 = fc
  .tuple(fc.integer({ min: 0, max: 63 }), fc.bigInt(-2n, 2n), fc.constantFrom(1n, -1n))
  .map(([bits, offset, sign]) => BigInt.asIntN(64, sign * (1n << BigInt(bits)) + offset));
const dyadic = fc
  .tuple(fc.oneof(fc.maxSafeInteger(), fc.integer()), fc.integer({ min: -30, max: 20 }))
  .map(([significand, exponent]) => significand * 2 ** exponent);
const double = fc.oneof(fc.double({ noNaN: true }), dyadic);
const floatText = fc.oneof(
  double.map(String),
  joined([...'0019.e-+ \t\0p', '0x', 'f', 'inf', 'INITY', 'nan', '308', '324', '1074'], 6),
  fc.stringMatching(/^-?0x[0-9a-f]{0,3}\.?[08f]{12,14}[01]{0,25}p-?(10[2-8]\d|\d)$/),
);

test('integers are parsed and added as INCRBY does', () => {
  const text = fc.oneof(int64.map(String), joined([...'019-+ .', '922337203685477580', '7', '8'], 4));
  return forAll(fc.tuple(int64, text), 3000, async ([start, increment]) => {
    const parsed = parseInt64(increment);
    const sum = parsed === null ? null : addInt64(toInt64(start), parsed);
    await ask('SET', 'n', String(start));
    expect(sum === null ? null : String(sum)).toBe(await ask('INCRBY', 'n', increment));
  });
});

test('doubles are parsed and printed as ZADD INCR does', () =>
  forAll(floatText, 10_000, async (text) => {
    const value = parseDouble(text);
    expect(value === null ? null : formatDouble(value)).toBe(await ask('ZADD', 'z', 'INCR', text, 'm'));
  }));

test('the end of a range is parsed as ZCOUNT does', () =>
  forAll(floatText, 5000, async (text) => {
    const value = parseDoubleLoosely(text);
    await ask('ZADD', 'z', formatDouble(value ?? 0), 'm');
    expect(await ask('ZCOUNT', 'z', text, text)).toBe(value === null ? null : '1');
  }));

test("fixed decimals are printed as Lua's string.format does", () =>
  forAll(fc.tuple(double, fc.nat(25)), 5000, async ([value, digits]) => {
    const script = 'return string.format(ARGV[1], ARGV[2])';
    const printed = await ask('EVAL', script, '0', `%.${digits}f`, formatDouble(value));
    expect(formatFixed(value, digits)).toBe(printed);
  }));

test('long doubles are added as INCRBYFLOAT does', () => {
  // Only sums that cancel no digits, and lie well inside the range, come out alike in x86's 80 bits.
  const portable = fc.stringMatching(/^[1-9]\d{0,20}\.\d{0,20}$/);
  const long = fc.stringMatching(/^-?\d{0,40}\.?\d{0,40}(e-?(\d\d?|49[0-9]\d))?$/);
  const longHex = fc.stringMatching(/^-?0x1\.[0f]{27}[0-9a-f][08][01]{0,8}p(1[01]\d|-?1638\d|-1649\d)$/);
  const text = ARM ? fc.oneof(floatText, long, longHex, portable) : portable;
  return forAll(fc.tuple(text, text), 5000, async ([start, increment]) => {
    const [a, b] = [parseLongDouble(start), parseLongDouble(increment)];
    const sum = a === null || b === null ? null : addLongDoubles(a, b);
    const ours = sum === null ? null : formatLongDouble(sum);
    await ask('SET', 'n', start);
    const real = await ask('INCRBYFLOAT', 'n', increment);
    if (ARM) expect(ours).toBe(real);
    else expect(Number(ours) / Number(real)).toBeCloseTo(1, 14);
  });
});

test('globs match as KEYS does', () => {
  // C's char is signed on x86, which changes ranges that cross 0x80.
  const letters = [...'abc-^]\\[*\0', ARM ? '\xe9' : 'e'];
  const keys = fc.uniqueArray(joined(letters, 4), { minLength: 30, maxLength: 40 });
  // KEYS takes a lone star to mean every key, and does no matching.
  const pattern = joined([...letters, ...'**??[[]'], 7).filter((text) => text !== '*');
  return forAll(fc.tuple(keys, pattern), 3000, async ([names, glob]) => {
    await ask('MSET', ...names.flatMap((name) => [name, '']));
    const real = elementsOf(await client.call('KEYS', glob)).map(textOf);
    expect(names.filter((name) => globMatches(glob, name)).sort()).toEqual(real.sort());
  });
});

/** A dump ends with the value's bytes, a version (2 bytes) and a checksum (8). */
async function expectDumpOf(key: string, ours: Uint8Array) {
  const dump = (await ask('DUMP', key))!;
  const lengthBytes = ours.length < 64 ? 1 : ours.length < 16384 ? 2 : 5;
  expect(bytesFromArray(ours)).toBe(dump.slice(1 + lengthBytes, -10));
}

test('a listpack has the bytes of a dumped hash', () => {
  const length = fc.constantFrom(0, 1, 63, 64, 125, 126, 4095, 4096, 16377, 16378, 16379);
  const value = fc.oneof(
    int64.map(String),
    length.map((count) => '\xff'.repeat(count)),
    joined([...'01-a'], 3),
  );
  const writes = fc.array(fc.tuple(joined([...'1a-'], 2), value), { minLength: 1 });
  return forAll(writes, 500, async (pairs) => {
    const listpack = new Listpack();
    for (const [field, text] of pairs) {
      await ask('HSET', 'h', field, text);
      const at = listpack.find(field, 1);
      if (at >= 0) listpack.replace(listpack.next(at), text);
      else [field, text].forEach((entry) => listpack.append(entry));
    }
    await expectDumpOf('h', listpack.toBytes());
  });
});

test('an intset has the bytes of a dumped set', () =>
  forAll(fc.array(int64, { minLength: 1 }), 500, async (members) => {
    const intset = new Intset();
    members.forEach((member) => intset.add(toInt64(member)));
    await ask('SADD', 's', ...members.map(String));
    if (intset.length > 1) {
      intset.delete(toInt64(members[0]));
      await ask('SREM', 's', String(members[0]));
    }
    await expectDumpOf('s', intset.toBytes());
  }));
