import type { Bytes } from '../base/bytes';
import type { Runtime } from '../structures/runtime';
import { ElementTable } from './element-table';
import { prefersLookups, SetValue } from './set';
import type { ZsetValue } from './zset';
import { SkiplistZset } from './zset-skiplist';
import type { ElementVisitor } from './zset-store';

/** Combines the score so far with the member's score in one more operand. */
export type Aggregate = (total: number, score: number) => number;

export const AGGREGATES: ReadonlyMap<string, Aggregate> = new Map<string, Aggregate>([
  ['sum', (total, score) => zeroIfNaN(total + score)],
  ['min', (total, score) => (score < total ? score : total)],
  ['max', (total, score) => (score > total ? score : total)],
]);

/** An input of a union, intersection or difference. A plain set's members all score 1; null is empty. */
export class Operand {
  weight = 1;

  constructor(readonly value: ZsetValue | SetValue | null) {}

  get length(): number {
    return this.value?.length ?? 0;
  }

  score(member: Bytes): number | null {
    const { value } = this;
    if (value instanceof SetValue) return value.has(member) ? 1 : null;
    return value?.store.score(member) ?? null;
  }

  /** A sorted set goes backwards: each element then belongs at the front of the result, a short search. */
  forEach(visit: ElementVisitor): void {
    const { value } = this;
    if (value instanceof SetValue) value.forEach((member) => visit(member, 1));
    else value?.store.walkFromIndex(value.length - 1, true, visit);
  }
}

/** Infinity times zero, and the sum of both infinities, count as 0. */
function zeroIfNaN(score: number): number {
  return Number.isNaN(score) ? 0 : score;
}

function smallestFirst(operands: readonly Operand[]): Operand[] {
  return [...operands].sort((a, b) => a.length - b.length);
}

/** Scores are gathered in a dict first, so that each member is placed in the skiplist only once. */
export function union(runtime: Runtime, operands: readonly Operand[], aggregate: Aggregate): SkiplistZset {
  const ordered = smallestFirst(operands);
  const totals = new ElementTable<number>(runtime, ordered[ordered.length - 1].length).dict;
  for (const operand of ordered) {
    operand.forEach((member, score) => {
      const weighted = zeroIfNaN(operand.weight * score);
      const existing = totals.add(member, weighted);
      if (existing !== null) existing.value = aggregate(existing.value, weighted);
    });
  }
  const result = new SkiplistZset(runtime, totals.size);
  totals.forEach(({ key, value }) => result.insert(key, value));
  return result;
}

/** Visits the members that all operands have, with their combined scores, until `visit` returns false. */
export function forEachCommon(
  operands: readonly Operand[],
  aggregate: Aggregate,
  visit: ElementVisitor,
): void {
  const [smallest, ...others] = smallestFirst(operands);
  smallest.forEach((member, ownScore) => {
    let total = zeroIfNaN(smallest.weight * ownScore);
    for (const other of others) {
      const score = other.value === smallest.value ? ownScore : other.score(member);
      if (score === null) return true;
      total = aggregate(total, other.weight * score);
    }
    return visit(member, total);
  });
}

export function intersection(
  runtime: Runtime,
  operands: readonly Operand[],
  aggregate: Aggregate,
): SkiplistZset {
  const result = new SkiplistZset(runtime);
  forEachCommon(operands, aggregate, (member, score) => result.insert(member, score));
  return result;
}

export function difference(runtime: Runtime, operands: readonly Operand[]): SkiplistZset {
  const [first, ...others] = operands;
  const result = new SkiplistZset(runtime);
  if (others.some((other) => other.value === first.value)) return result;

  if (prefersLookups(operands.map((operand) => operand.length))) {
    others.sort((a, b) => b.length - a.length);
    first.forEach((member, score) => {
      if (others.every((other) => other.score(member) === null)) result.insert(member, score);
    });
    return result;
  }
  first.forEach((member, score) => result.insert(member, score));
  for (const other of others) {
    other.forEach((member) => {
      result.deleteWithoutShrinking(member);
      return result.length > 0;
    });
  }
  result.table.dict.shrinkIfSparse();
  return result;
}
