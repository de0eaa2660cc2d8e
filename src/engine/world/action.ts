import type { Bytes } from '../base/bytes';
import type { ValueType } from '../values/value';
import type { LabAction } from './lab';
import type { NetworkAction } from './network/move';

/** Creates `count` keys named `<prefix>0`, `<prefix>1`… */
export interface Fill {
  kind: 'fill';
  prefix: Bytes;
  count: number;
  /** The default is a string. Any other type gets `elements` elements, 10 by default, of `valueBytes` each. */
  type?: ValueType;
  elements?: number;
  valueBytes: number;
  /** Each key lives for `ttlMs` plus a random share of `jitterMs`. */
  ttlMs?: number;
  jitterMs?: number;
  /** Virtual time between two keys, which staggers their idle times. */
  gapMs?: number;
  /** The number of the first name, 0 by default. */
  first?: number;
  /** Makes each name a member instead of a key: it ends each of these commands, such as `SADD visitors`. */
  addWith?: Bytes[][];
}

/** Reads keys `<prefix>0` to `<prefix><keys - 1>` as a cache's client does: GET, and SET after a miss. */
export interface Traffic {
  kind: 'traffic';
  prefix: Bytes;
  keys: number;
  requests: number;
  /** `scan` reads the keys in order, round and round. `mixed` takes turns between that and `zipf`. */
  distribution: 'uniform' | 'zipf' | 'scan' | 'mixed';
  valueBytes: number;
  ttlMs?: number;
  /** Virtual time between two requests. */
  gapMs: number;
}

export type Workload = Fill | Traffic;

/** Everything that can happen to a world. A world is its seed plus a list of these. */
export type Action =
  /** `client` numbers the console connections from 1, the default. */
  | { kind: 'command'; argv: Bytes[]; client?: number }
  /** Opens a console's connection, dropping the one that it had, or closes the console. */
  | { kind: 'connection'; client: number; change: 'open' | 'close' }
  /** Puts a ziplist beside the key's listpack in the Value view, or takes it away. Redis is not affected. */
  | { kind: 'ziplist'; db: number; key: Bytes; isShown: boolean }
  /** Lets virtual time pass, with cron running. The running clock's advances are background: no one asked. */
  | { kind: 'advance'; ms: number; isBackground?: boolean }
  /** Lets time pass until the next cron tick has run. */
  | { kind: 'tick' }
  | LabAction
  | NetworkAction
  | Workload;
