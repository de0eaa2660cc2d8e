import type { Bytes } from '../../engine/base/bytes';
import { HashValue } from '../../engine/values/hash';
import { ListValue } from '../../engine/values/list';
import { SetValue } from '../../engine/values/set';
import { StringValue } from '../../engine/values/string';
import type { ValueType } from '../../engine/values/value';
import { ZsetValue } from '../../engine/values/zset';
import { pictureHyperLogLog } from '../../engine/world/probe/values/hyperloglog';
import type { Staging } from '../format';
import { EXPIRES, valueOf } from '../kit';
import type { Seen } from '../seen';

/* What a key holds, as plain data. A key that is missing or of another type reads as empty. */

/** One SETBIT can make a string of megabytes, and goals are checked after every action. */
const LONGEST_BITMAP = 1024;

/** Shows whichever value the latest command used. */
export const LATEST_VALUE: Staging = { view: 'value', pinned: true };
export const DEADLINES: Staging = { view: 'expiry', subject: EXPIRES, pinned: true };

export function inside(key: Bytes): Staging {
  return { view: 'value', subject: valueOf(key), pinned: true };
}

export function textAt(seen: Seen, key: Bytes): Bytes | null {
  const value = seen.value(key);
  return value instanceof StringValue ? value.text : null;
}

export function hashAt(seen: Seen, key: Bytes): Map<Bytes, Bytes> {
  const value = seen.value(key);
  const fields = new Map<Bytes, Bytes>();
  if (value instanceof HashValue) value.forEach((field, text) => fields.set(field, text));
  return fields;
}

export function listAt(seen: Seen, key: Bytes): Bytes[] {
  const value = seen.value(key);
  return value instanceof ListValue ? value.store.slice(0, value.length) : [];
}

/** In alphabetical order. */
export function setAt(seen: Seen, key: Bytes): Bytes[] {
  const value = seen.value(key);
  return value instanceof SetValue ? value.members().sort() : [];
}

/** From the lowest score up. */
export function scoresAt(seen: Seen, key: Bytes): Map<Bytes, number> {
  const value = seen.value(key);
  const scores = new Map<Bytes, number>();
  if (value instanceof ZsetValue) value.forEach((member, score) => scores.set(member, score));
  return scores;
}

export function expires(seen: Seen, key: Bytes): boolean {
  return seen.db.expires.peek(key) !== null;
}

/** The strings in the latest reply, however deeply it nests them. */
export function stringsReplied(seen: Seen): string[] {
  return [...seen.printed().matchAll(/"([^"]*)"/g)].map(([, text]) => text);
}

/** The same without the numbers, so that scores and distances make no difference. */
export function namesReplied(seen: Seen): string {
  return stringsReplied(seen)
    .filter((text) => Number.isNaN(Number(text)))
    .join(' ');
}

/** A prediction's outcome: the option whose names the latest reply lists, or else those names. */
export function byNames(options: Record<string, string>): (seen: Seen) => string {
  return (seen) =>
    Object.keys(options).find((id) => options[id] === namesReplied(seen)) ?? namesReplied(seen);
}

/** The same for a reply that is an integer. */
export function byInteger(options: Record<string, number>): (seen: Seen) => string {
  return (seen) => Object.keys(options).find((id) => options[id] === seen.replies.at(-1)) ?? seen.printed();
}

/** The latest replies, which the caller knows to be integers. */
export function integersReplied(seen: Seen, count: number): number[] {
  return seen.replies.slice(-count).map(Number);
}

/** The offsets of the bits that are 1. Meant for short strings. */
export function bitsAt(seen: Seen, key: Bytes): number[] {
  const bytes = (seen.value(key)?.length ?? 0) > LONGEST_BITMAP ? '' : (textAt(seen, key) ?? '');
  const offsets = Array.from({ length: bytes.length * 8 }, (_, offset) => offset);
  return offsets.filter((offset) => bytes.charCodeAt(offset >> 3) & (0x80 >> (offset % 8)));
}

/** What PFCOUNT would answer, or null if the key holds no HyperLogLog. */
export function estimateAt(seen: Seen, key: Bytes): number | null {
  const value = seen.value(key);
  return value instanceof StringValue ? (pictureHyperLogLog(value)?.estimate ?? null) : null;
}

/** A check that there is such a key, whatever it holds. */
export function exists(key: Bytes): (seen: Seen) => boolean {
  return (seen) => seen.value(key) !== null;
}

/** A check that there is such a key, of another type than this. */
export function isOtherThan(type: ValueType, key: Bytes): (seen: Seen) => boolean {
  return (seen) => (seen.value(key)?.type ?? type) !== type;
}
