import { type Int64, INT64_MAX, toInt64 } from '../base/integers';
import {
  DENSE_BYTES,
  estimateFrom,
  HEADER_BYTES,
  histogramOf,
  mergeDense,
  readDense,
  REGISTER_COUNT,
  writeDense,
} from './hyperloglog-registers';
import { CORRUPTED, decodeRuns, encodeRun, LARGEST_SPARSE_VALUE, raiseSparse } from './hyperloglog-sparse';
import { readInteger, writeInteger } from './little-endian';
import { Sds } from './sds';

const MAGIC = 'HYLL';
const ENCODING_AT = 4;
const DENSE = 0;
const SPARSE = 1;
const COUNT_AT = 8;
const COUNT_BYTES = 8;
/** The top bit of the cached count says that a register has changed since. */
const STALE_AT = 15;
const STALE = 0x80;

export function estimateOf(registers: Uint8Array): Int64 {
  const estimate = estimateFrom(histogramOf(registers));
  return estimate > INT64_MAX ? INT64_MAX : toInt64(BigInt(estimate));
}

/**
 * Counts distinct elements in at most 12 kB, with a standard error of 0.81%, by keeping none of them. Each
 * element's hash picks a register, which remembers only the highest rank that it has been offered. Adding an
 * element again changes nothing, and the union of two is the larger of each pair of registers.
 *
 * It is an ordinary string, which anyone can SET or APPEND to, so its bytes are never trusted.
 */
export class HyperLogLog {
  /** `holder` owns the string, and is given a new one when the sparse form turns dense. */
  constructor(private readonly holder: { content: Sds }) {}

  static emptyString(): Sds {
    const opcodes = encodeRun(0, REGISTER_COUNT);
    const sds = new Sds(MAGIC, HEADER_BYTES + opcodes.length);
    sds.array[ENCODING_AT] = SPARSE;
    sds.array.set(opcodes, HEADER_BYTES);
    return sds;
  }

  /** Checks only the header. Damaged runs are found when they are read. */
  static recognises({ array, length }: Sds): boolean {
    if (length < HEADER_BYTES || String.fromCharCode(array[0], array[1], array[2], array[3]) !== MAGIC)
      return false;
    return array[ENCODING_AT] === SPARSE || (array[ENCODING_AT] === DENSE && length === DENSE_BYTES);
  }

  get sds(): Sds {
    return this.holder.content;
  }

  get isSparse(): boolean {
    return this.sds.array[ENCODING_AT] === SPARSE;
  }

  get isCountCached(): boolean {
    return (this.sds.array[STALE_AT] & STALE) === 0;
  }

  /** Raises a register to at least `rank`, and returns what it held. */
  raise(register: number, rank: number, sparseMaxBytes: number): number {
    let former: number | null = null;
    if (this.isSparse && rank <= LARGEST_SPARSE_VALUE)
      former = raiseSparse(this.sds, register, rank, sparseMaxBytes);
    if (former === null) {
      this.makeDense();
      former = readDense(this.sds.array, register);
      if (rank > former) writeDense(this.sds.array, register, rank);
    }
    if (rank > former) this.forgetCount();
    return former;
  }

  /** There is no way back. */
  makeDense(): void {
    if (!this.isSparse) return;
    const dense = new Sds(this.sds.slice(0, HEADER_BYTES), DENSE_BYTES);
    dense.array[ENCODING_AT] = DENSE;
    this.registers().forEach((value, register) => writeDense(dense.array, register, value));
    this.holder.content = dense;
  }

  /** One byte for each register. Given those of another, it leaves the union of the two there. */
  registers(union: Uint8Array = new Uint8Array(REGISTER_COUNT)): Uint8Array {
    if (!this.isSparse) {
      mergeDense(this.sds.array, union);
      return union;
    }
    let covered = 0;
    for (const { first, length, value } of decodeRuns(this.sds)) {
      covered += length;
      if (value === 0) continue;
      for (let register = first; register < covered; register++)
        union[register] = Math.max(union[register], value);
    }
    if (covered !== REGISTER_COUNT) throw CORRUPTED;
    return union;
  }

  /** Estimating reads every register, so the answer is kept in the header. */
  count(): Int64 {
    const { array } = this.sds;
    if (!this.isCountCached) writeInteger(array, COUNT_AT, COUNT_BYTES, estimateOf(this.registers()));
    return readInteger(array, COUNT_AT, COUNT_BYTES);
  }

  forgetCount(): void {
    this.sds.array[STALE_AT] |= STALE;
  }
}
