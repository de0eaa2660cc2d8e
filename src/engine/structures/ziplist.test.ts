import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Ziplist } from './ziplist';

const inHex = ({ bytes }: Ziplist) => [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join('');
const widths = ({ entries }: Ziplist) => entries.map((entry) => entry.prevlenBytes);
const ofLength = (...lengths: number[]) => lengths.map((length) => 'x'.repeat(length));

describe('a ziplist', () => {
  it('has the bytes that Redis 6.2.14 gives it', () => {
    const integers = ['0', '12', '13', '-129', '32768', '8388608', '-2147483649'];
    expect(inHex(new Ziplist([...integers, 'hi', '007']))).toBe(
      '340000002e000000090000f102fd02fe0d03c07fff04f000800005d00000800006e0ffffff7fffffffff0a0268690403303037ff',
    );
  });

  it('cascades through entries of 250 to 253 bytes, and stops at any other', () => {
    const ziplist = new Ziplist(ofLength(250, 247, 246, 250, 250));
    const growths: number[] = [];
    ziplist.onStep = (step) => step.what === 'mend' && growths.push(step.growth);
    ziplist.insert(0, 'x'.repeat(251));
    expect(growths).toEqual([4, 4, 4, 0]);
    expect(widths(ziplist)).toEqual([1, 5, 5, 5, 1, 1]);
  });

  it('cascades after a deletion too', () => {
    const ziplist = new Ziplist(ofLength(300, 1, 250, 250));
    ziplist.delete(1, 1);
    expect(widths(ziplist)).toEqual([1, 5, 5]);
  });

  it('narrows only the prevlen next to a change, and not for a tiny insert', () => {
    const ziplist = new Ziplist(ofLength(251, 250, 250, 250));
    ziplist.delete(0, 1);
    expect(widths(ziplist)).toEqual([1, 5, 5]);
    ziplist.insert(1, '1');
    expect(widths(ziplist)).toEqual([1, 1, 5, 5]);
  });

  it('behaves as an array, with every prevlen right', () => {
    const text = fc.oneof(
      fc.bigInt(-(2n ** 63n), 2n ** 63n).map(String),
      fc.integer({ min: -200, max: 200 }).map(String),
      fc.constantFrom(0, 63, 64, 246, 247, 250, 251, 16_383, 16_384).map((length) => '\xff'.repeat(length)),
    );
    const edit = fc.tuple(fc.constantFrom('insert', 'insert', 'replace', 'delete'), fc.nat(), text);
    fc.assert(
      fc.property(fc.array(edit, { minLength: 10, maxLength: 25 }), (edits) => {
        const [ziplist, model] = [new Ziplist(), [] as string[]];
        for (const [name, place, value] of edits) {
          const index = place % (model.length + 1);
          const how = index === model.length ? 'insert' : name;
          if (how === 'delete') ziplist.delete(index, 1);
          else ziplist[how](index, value);
          model.splice(index, how === 'insert' ? 0 : 1, ...(how === 'delete' ? [] : [value]));
        }
        const { entries } = ziplist;
        expect(entries.map((entry) => entry.text)).toEqual(model);
        expect(entries.map((entry) => entry.prevlen)).toEqual(
          entries.map((_, at) => entries[at - 1]?.size ?? 0),
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});
