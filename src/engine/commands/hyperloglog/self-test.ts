import { fail } from '../../base/errors';
import type { Random } from '../../base/random';
import { HyperLogLog } from '../../structures/hyperloglog';
import {
  DENSE_BYTES,
  rankOf,
  readDense,
  REGISTER_COUNT,
  REGISTER_MAX,
  registerOf,
  writeDense,
} from '../../structures/hyperloglog-registers';
import { murmurHash } from '../../structures/murmur-hash';

/** Redis makes 1,000 rounds and adds ten million elements, which would hold a page for seconds. */
const PACKING_ROUNDS = 10;
const MOST_ELEMENTS = 100_000;
const TOLERATED_ERROR = (6 * 1.04) / Math.sqrt(REGISTER_COUNT);

/** Writing a register must leave its neighbours alone. */
export function testPacking(random: Random): void {
  const bytes = new Uint8Array(DENSE_BYTES);
  for (let round = 0; round < PACKING_ROUNDS; round++) {
    const values = Array.from({ length: REGISTER_COUNT }, () => random.below(REGISTER_MAX + 1));
    values.forEach((value, register) => writeDense(bytes, register, value));
    values.forEach((value, register) => {
      const found = readDense(bytes, register);
      if (found !== value) fail(`ERR TESTFAILED Register ${register} should be ${value} but is ${found}`);
    });
  }
}

/** At each power of ten, both forms must give the same count, close to the true one. */
export function testAccuracy(random: Random, sparseMaxBytes: number): void {
  const [growing, dense] = [0, 1].map(() => new HyperLogLog({ content: HyperLogLog.emptyString() }));
  dense.makeDense();
  const prefix = `${random.below(2 ** 30)}:`;
  for (let added = 0, checkpoint = 1; checkpoint <= MOST_ELEMENTS; checkpoint *= 10) {
    for (; added < checkpoint; added++) {
      const hash = murmurHash(prefix + added);
      growing.raise(registerOf(hash), rankOf(hash), sparseMaxBytes);
      dense.raise(registerOf(hash), rankOf(hash), sparseMaxBytes);
    }
    if (added < sparseMaxBytes / 2 && !growing.isSparse) fail('ERR TESTFAILED sparse encoding not used');
    if (growing.count() !== dense.count()) fail('ERR TESTFAILED dense/sparse disagree');
    const error = Math.abs(added - Number(dense.count()));
    if (error > Math.ceil(TOLERATED_ERROR * added)) {
      fail(`ERR TESTFAILED Too big error. card:${added} abserr:${error}`);
    }
  }
}
