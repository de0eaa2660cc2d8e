import type { Bytes } from '../engine/base/bytes';
import type { Subject } from '../engine/frames/subject';
import type { Action } from '../engine/world/action';
import type { Rehearse, Staging } from './format';
import type { Seen } from './seen';

export const KEYSPACE: Subject = { kind: 'keyspace', db: 0 };
export const EXPIRES: Subject = { kind: 'expires', db: 0 };
export const KEYSPACE_TABLE: Staging = { view: 'dict', subject: KEYSPACE };
export const KEY_LIST: Staging = { ...KEYSPACE_TABLE, panel: 'keys' };
/** Where who did what first is the point, so the stage plays a script from its beginning. */
export const CLIENTS: Staging = { view: 'clients', subject: KEYSPACE, pinned: true, playsEveryMove: true };
export const TICK: Action = { kind: 'tick' };

export function valueOf(key: Bytes): Subject {
  return { kind: 'value', db: 0, key };
}

/** Keeps the stage on the inside of one key's value. */
export function stageOn(key: Bytes): Staging {
  return { view: 'value', subject: valueOf(key), pinned: true };
}

/** For a script whose last command only shows the result, and whose earlier ones are worth watching. */
export function inOrder(stage: Staging): Staging {
  return { ...stage, playsEveryMove: true };
}

/** All that is allocated for a key's value, or 0 if there is none. */
export function bytesOf(seen: Seen, key: Bytes): number {
  return seen.value(key)?.bytes ?? 0;
}

/** The modelled time that a command would take as the step opens: to a tenth if it is short. */
export function microsFor(line: string, seen: Seen, rehearse: Rehearse): number {
  const micros = (rehearse([line]).server.runtime.work.nanos - seen.server.runtime.work.nanos) / 1000;
  return Number(micros.toFixed(micros < 10 ? 1 : 0));
}

export function advance(ms: number): Action {
  return { kind: 'advance', ms };
}

/** One MSET that gives each of these keys a small value. */
export function setKeys(keys: readonly string[]): string {
  return `MSET ${keys.map((key, index) => `${key} ${index + 1}`).join(' ')}`;
}

export function numbered(prefix: string, count: number, first = 0): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${first + index}`);
}

/** A check that the latest replies are these, as redis-cli prints them. */
export function replied(...replies: string[]): (seen: Seen) => boolean {
  return (seen) => seen.printed(replies.length) === replies.join(' | ');
}

/** A prediction's outcome: the option whose reply came last, or else that reply itself. */
export function byReply(options: Record<string, string>): (seen: Seen) => string {
  return (seen) => Object.keys(options).find((name) => options[name] === seen.printed()) ?? seen.printed();
}

export function percent(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((part / whole) * 100);
}

export function inBinary(number: number, bits: number): string {
  return (number % 2 ** bits).toString(2).padStart(bits, '0');
}

/** A workload that writes `count` small keys, each with this time to live. */
export function expiringKeys(prefix: Bytes, count: number, ttlMs: number, jitterMs?: number): Action {
  return { kind: 'fill', prefix, count, valueBytes: 16, ttlMs, jitterMs };
}

/** A workload that ends each of `commands` with `<prefix><first>`, then with the next name, `count` times. */
export function adding(commands: readonly string[], prefix: Bytes, count: number, first = 0): Action {
  const addWith = commands.map((command) => command.split(' '));
  return { kind: 'fill', prefix, first, count, valueBytes: 0, addWith };
}

export function activeExpiry(state: 'on' | 'off'): string {
  return `DEBUG SET-ACTIVE-EXPIRE ${state === 'on' ? 1 : 0}`;
}
