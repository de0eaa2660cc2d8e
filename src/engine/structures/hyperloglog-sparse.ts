import { CommandError } from '../base/errors';
import type { RegisterRun } from '../frames/readings';
import { HEADER_BYTES } from './hyperloglog-registers';
import type { Sds } from './sds';

/*
 * While most registers are 0, they are stored as runs. Each length and value is stored less one.
 *
 *   ZERO   00llllll            up to 64 empty registers
 *   XZERO  01llllll llllllll   up to 16,384 empty registers
 *   VAL    1vvvvvll            up to 4 registers that hold the same value, 1 to 32
 */
const XZERO = 0x40;
const VAL = 0x80;
const LONGEST_ZERO = 64;
const LONGEST_VAL = 4;
export const LARGEST_SPARSE_VALUE = 32;

/** An XZERO that is split into an XZERO, a VAL and an XZERO. */
const MOST_GROWTH = 3;
const OPCODES_TIDIED = 5;

export const CORRUPTED = new CommandError('INVALIDOBJ Corrupted HLL object detected');

function sizeOf(opcode: number): number {
  return opcode >= XZERO && opcode < VAL ? 2 : 1;
}

function valueOf(opcode: number): number {
  return opcode >= VAL ? ((opcode >> 2) & 0x1f) + 1 : 0;
}

function lengthAt(bytes: Uint8Array, at: number): number {
  const opcode = bytes[at];
  if (opcode >= VAL) return (opcode & 3) + 1;
  return (opcode >= XZERO ? ((opcode - XZERO) << 8) | bytes[at + 1] : opcode) + 1;
}

export function encodeRun(value: number, length: number): number[] {
  if (length === 0) return [];
  if (value > 0) return [VAL | ((value - 1) << 2) | (length - 1)];
  return length > LONGEST_ZERO ? [XZERO | ((length - 1) >> 8), (length - 1) & 0xff] : [length - 1];
}

export function decodeRuns({ array, length: end }: Sds): RegisterRun[] {
  const runs: RegisterRun[] = [];
  for (let at = HEADER_BYTES, first = 0; at < end; at += sizeOf(array[at])) {
    const length = lengthAt(array, at);
    const opcode = array[at] >= VAL ? 'VAL' : array[at] >= XZERO ? 'XZERO' : 'ZERO';
    runs.push({ first, length, value: valueOf(array[at]), opcode });
    first += length;
  }
  return runs;
}

/**
 * Raises a register to at least `value` and returns what it held, or null if the string would outgrow `maxBytes`.
 * There is no index: the run is found by walking from the start, which is why the sparse form must stay short.
 */
export function raiseSparse(sds: Sds, register: number, value: number, maxBytes: number): number | null {
  sds.reserve(sds.length + MOST_GROWTH);
  const { array, length: end } = sds;
  let previous = HEADER_BYTES;
  let at = HEADER_BYTES;
  let first = 0;
  for (; at < end; previous = at, at += sizeOf(array[at])) {
    const next = first + lengthAt(array, at);
    if (next > register) break;
    first = next;
  }
  if (at >= end) throw CORRUPTED;
  const former = valueOf(array[at]);
  if (former >= value) return former;

  const before = register - first;
  const after = lengthAt(array, at) - before - 1;
  const opcodes = [...encodeRun(former, before), ...encodeRun(value, 1), ...encodeRun(former, after)];
  const growth = opcodes.length - sizeOf(array[at]);
  if (growth > 0 && end + growth > maxBytes) return null;
  replace(sds, at, sizeOf(array[at]), opcodes);
  joinEqualNeighbours(sds, previous);
  return former;
}

function replace(sds: Sds, at: number, size: number, opcodes: number[]): void {
  const { array, length } = sds;
  sds.length += opcodes.length - size;
  array.copyWithin(at + opcodes.length, at + size, length).set(opcodes, at);
  array.fill(0, sds.length, length);
}

function joinEqualNeighbours(sds: Sds, start: number): void {
  const { array } = sds;
  for (let at = start, looked = 0; at + 1 < sds.length && looked < OPCODES_TIDIED; looked++) {
    const value = valueOf(array[at]);
    const isPair = value > 0 && value === valueOf(array[at + 1]);
    const joined = isPair ? lengthAt(array, at) + lengthAt(array, at + 1) : Infinity;
    if (joined <= LONGEST_VAL) replace(sds, at, 2, encodeRun(value, joined));
    else at += sizeOf(array[at]);
  }
}
