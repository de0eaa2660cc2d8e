import type { Bytes } from '../base/bytes';

/** Which structure a picture shows: one of a database's two dicts, or the inside of one key's value. */
export type Subject =
  | { kind: 'keyspace'; db: number }
  | { kind: 'expires'; db: number }
  | { kind: 'value'; db: number; key: Bytes };
