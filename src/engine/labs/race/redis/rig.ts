import { type Bytes, bytesFromText } from '../../../base/bytes';
import { digestOfKey } from '../../../persistence/digest';
import type { Reply } from '../../../protocol/reply';
import type { Server } from '../../../server/server';
import { HashValue } from '../../../values/hash';
import { ListValue } from '../../../values/list';
import { StringValue } from '../../../values/string';
import type { Value } from '../../../values/value';
import type { ScriptName, Scripts } from '../scripts';

export type RedisEvent =
  /** One command, or several with `; ` between them that are sent together. Scripts go by their names. */
  | { kind: 'request'; client: string; text: string }
  | { kind: 'pass'; ms: number }
  | { kind: 'replicate' | 'failover' | 'partition' };

export interface KeyContents {
  key: Bytes;
  text: Bytes;
  ttlMs: number | null;
}

export interface NodeContents {
  role: 'single' | 'primary' | 'replica' | 'promoted';
  isDown: boolean;
  keys: KeyContents[];
  watches: { client: string; key: Bytes; isBroken: boolean }[];
  /** The writes that are on their way to its replica. */
  unreplicated: string[];
}

/** Running engine nodes that can be put back to their start. */
export interface Rig {
  reset(): void;
  /** Answers with a request's last reply, or undefined if the client is left waiting. */
  apply(event: RedisEvent): Reply | undefined;
  /** All that can make a difference to what happens next. */
  look(): NodeContents[];
}

const MOST_KEYS = 12;
const MOST_VALUE_BYTES = 1024;

/** An edited script can write anything, and every state is kept. */
export class TooMuchData extends Error {
  constructor() {
    super(`ERR The race lab holds at most ${MOST_KEYS} keys of ${MOST_VALUE_BYTES} bytes each`);
  }
}

export function commandsIn(text: string, scripts: Scripts): Bytes[][] {
  const argumentOf = (word: string): Bytes =>
    word.endsWith('.lua') ? bytesFromText(scripts[word as ScriptName]) : word;
  return text.split('; ').map((command) => command.split(' ').map(argumentOf));
}

function textOf(value: Value): Bytes | null {
  if (value instanceof StringValue) return value.text;
  if (value instanceof ListValue) return `[${value.store.slice(0, value.length).join(', ')}]`;
  if (!(value instanceof HashValue)) return null;
  const fields: Bytes[] = [];
  value.forEach((field, text) => fields.push(`${field}: ${text}`));
  return `{${fields.join(', ')}}`;
}

/** The live keys of database 0, by name. */
export function keysOf({ keyspace, host }: Server): KeyContents[] {
  const [db] = keyspace.databases;
  if (db.keys.size > MOST_KEYS) throw new TooMuchData();
  const now = Math.floor(host.nowMicros() / 1000);
  const entries: [Bytes, Value][] = [];
  db.keys.forEach(({ key, value }) => entries.push([key, value]));
  return entries
    .map(([key, value]) => {
      if (key.length + value.bytes > MOST_VALUE_BYTES) throw new TooMuchData();
      const deadline = db.expires.peek(key)?.value;
      const text = textOf(value) ?? `${value.type} ${digestOfKey(db, key).slice(0, 8)}`;
      return { key, text, ttlMs: deadline === undefined ? null : Number(deadline) - now };
    })
    .filter(({ ttlMs }) => ttlMs === null || ttlMs >= 0)
    .sort((a, b) => (a.key < b.key ? -1 : 1));
}
