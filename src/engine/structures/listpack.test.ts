import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseInt64 } from '../base/integers';
import { Listpack, type ListpackValue, NONE } from './listpack';

const integer = fc
  .tuple(fc.integer({ min: 0, max: 63 }), fc.bigInt(-1n, 1n), fc.constantFrom(1n, -1n))
  .map(([bits, offset, sign]) => String(BigInt.asIntN(64, sign * (1n << BigInt(bits)) + offset)));
const shortText = fc.oneof(integer, fc.string({ unit: fc.constantFrom(...'01-a\xff'), maxLength: 3 }));
const longText = fc.constantFrom(63, 64, 65, 125, 126, 4095, 4096, 16377, 16378).map((n) => '\x80'.repeat(n));
const text = fc.oneof({ arbitrary: shortText, weight: 4 }, { arbitrary: longText, weight: 1 });

function listpackOf(values: ListpackValue[]) {
  const listpack = new Listpack();
  values.forEach((value) => listpack.append(value));
  return listpack;
}

function backwards(listpack: Listpack) {
  const values = [];
  for (let at = listpack.last(); at !== NONE; at = listpack.previous(at)) values.push(listpack.get(at));
  return values;
}

test('it is laid out as in Redis', () => {
  expect([...new Listpack().toBytes()]).toEqual([7, 0, 0, 0, 0, 0, 0xff]);
  expect([...listpackOf(['hi', '5', -1, '70000']).toBytes()]).toEqual([
    ...[21, 0, 0, 0, 4, 0],
    ...[0x82, 0x68, 0x69, 3],
    ...[5, 1],
    ...[0xdf, 0xff, 2],
    ...[0xf2, 0x70, 0x11, 0x01, 4],
    0xff,
  ]);
});

test('it behaves as an array', () => {
  const kind = fc.constantFrom('append', 'prepend', 'insert', 'replace', 'delete');
  const changes = fc.array(fc.tuple(kind, fc.nat(), text), { maxLength: 30, size: 'max' });
  const property = fc.property(changes, (steps) => {
    const listpack = new Listpack();
    const model: string[] = [];
    for (const [change, choice, value] of steps) {
      const index = choice % model.length;
      if (change === 'append' || model.length === 0) {
        listpack.append(value);
        model.push(value);
      } else if (change === 'prepend') {
        listpack.prepend(value);
        model.unshift(value);
      } else if (change === 'insert') {
        expect(listpack.insertBefore(listpack.seek(index), value)).toBe(listpack.seek(index));
        model.splice(index, 0, value);
      } else if (change === 'replace') {
        listpack.replace(listpack.seek(index - model.length), value);
        model[index] = value;
      } else {
        expect(listpack.delete(listpack.seek(index), value.length % 4)).toBe(listpack.seek(index));
        model.splice(index, value.length % 4);
      }
      const field = model.findIndex((entry, place) => place % 2 === 0 && entry === value);
      expect(listpack.find(value, 1)).toBe(field < 0 ? NONE : listpack.seek(field));
    }
    expect(listpack.length).toBe(model.length);
    expect(listpack.toArray()).toEqual(model);
    expect(backwards(listpack)).toEqual(model.toReversed());
    expect(model.map((_, index) => listpack.getValue(listpack.seek(index)))).toEqual(
      model.map((entry) => parseInt64(entry) ?? entry),
    );
    expect([listpack.seek(model.length), listpack.seek(-model.length - 1)]).toEqual([NONE, NONE]);
    expect(Listpack.fromBytes(listpack.toBytes())?.toArray()).toEqual(model);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('copies share no bytes', () => {
  const original = listpackOf(['a']);
  const bytes = original.toBytes();
  original.clone().replace(original.first(), 'b');
  Listpack.fromBytes(bytes)!.replace(original.first(), 'c');
  expect(original.toArray()).toEqual(['a']);
  expect(bytes).toEqual(original.toBytes());
});

test('it holds more entries than its header can count', () => {
  const bytes = listpackOf(Array(70_000).fill(1)).toBytes();
  expect([bytes[4], bytes[5]]).toEqual([0xff, 0xff]);
  expect(Listpack.fromBytes(bytes)?.length).toBe(70_000);
});

test('damaged bytes are refused, or else read the same in both directions', () => {
  let refused = 0;
  const property = fc.property(fc.array(shortText), fc.nat(), fc.nat(255), (values, place, byte) => {
    const bytes = listpackOf(values).toBytes();
    expect(Listpack.fromBytes(bytes.slice(0, place % bytes.length))).toBeNull();
    bytes[place % bytes.length] = byte;
    const listpack = Listpack.fromBytes(bytes);
    if (listpack === null) refused++;
    else expect(backwards(listpack).reverse()).toEqual(listpack.toArray());
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(refused).toBeGreaterThan(1000);
});
