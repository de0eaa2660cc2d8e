import { type Bytes, bytesFromText, textFromBytes } from '../../engine/base/bytes';
import type { LuaScript } from './documents';

/** A library names itself in its first line, and is loaded instead of run. */
export function isLibrary(source: string): boolean {
  return /^#!lua\b.*\bname=/.test(source);
}

export function commandOfScript({ source, keys, args }: LuaScript): Bytes[] {
  const body = bytesFromText(source.trimEnd());
  if (isLibrary(source)) return ['FUNCTION', 'LOAD', 'REPLACE', body];
  return ['EVAL', body, String(keys.length), ...keys, ...args];
}

/** The script that an EVAL carries. */
export function scriptOfCommand([name, body = '', count, ...rest]: readonly Bytes[]): LuaScript | null {
  const source = /^eval(_ro)?$/i.test(name) ? textFromBytes(body) : null;
  const keyCount = Number(count);
  return source ? { source, keys: rest.slice(0, keyCount), args: rest.slice(keyCount) } : null;
}
