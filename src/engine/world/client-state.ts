import { type Bytes, ownedSlice } from '../base/bytes';
import type { Protocol } from '../protocol/reply';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import type { ValueType } from '../values/value';
import type { NodeNumber, Routing } from './network/move';

/** A state crosses to the page ten times a second, so its lists and their strings are cut short. */
const MOST_LISTED = 12;
const LONGEST_NAME = 256;

export interface Listed<Item> {
  first: Item[];
  count: number;
}

export interface BlockedState {
  command: string;
  keys: Listed<Bytes>;
  type: ValueType | null;
  waitedMs: number;
  /** Null if it waits for ever. */
  remainingMs: number | null;
}

/** What the server knows of one console's connection. */
export interface ClientState {
  client: number;
  /** False once the server has hung up. The console's next command connects again. */
  isConnected: boolean;
  db: number;
  protocol: Protocol;
  transaction: { queue: Listed<Listed<Bytes>>; isDoomed: boolean } | null;
  watched: Listed<Bytes>;
  /** A watched key has changed or run out of time, so EXEC will refuse. */
  isWatchBroken: boolean;
  blocked: BlockedState | null;
  /** Whether CLIENT PAUSE is holding its request. */
  isPostponed: boolean;
  /** Requests that it has sent, and that the server has not begun. */
  backlog: number;
  subscriptions: Listed<Bytes>;
  hasOnlyShardChannels: boolean;
  isMonitor: boolean;
  /** In a network: its node, how it finds the right one, and what its prompt says in place of the usual address. */
  node?: NodeNumber;
  routing?: Routing;
  address?: string;
  /** Its command waits for a node that is paused. */
  isStalled?: boolean;
}

function listed<Item, Shown>(items: readonly Item[], show: (item: Item) => Shown): Listed<Shown> {
  return { first: items.slice(0, MOST_LISTED).map(show), count: items.length };
}

function names(items: readonly Bytes[]): Listed<Bytes> {
  return listed(items, (name) => (name.length > LONGEST_NAME ? ownedSlice(name, 0, LONGEST_NAME) : name));
}

function blockedState({ blocked }: Client, nowMicros: number): BlockedState | null {
  if (blocked === null) return null;
  const { call, wait, timer, sinceMicros } = blocked;
  return {
    command: call.command.name.toUpperCase(),
    keys: names(wait.keys),
    type: wait.type,
    waitedMs: (nowMicros - sinceMicros) / 1000,
    remainingMs: timer && Math.max(0, timer.dueMicros - nowMicros) / 1000,
  };
}

/** It peeks, where EXEC's own check would take a rehash step. */
export function isWatchBroken({ sawWatchedChange, watches }: Client, now: number): boolean {
  const hasDied = ({ db, key, wasDead }: Client['watches'][number]): boolean =>
    !wasDead && now > (db.expires.peek(key)?.value ?? Infinity);
  return sawWatchedChange || watches.some(hasDied);
}

/** Listing a client's channels counts as work, so the caller must put the work counter back. */
export function stateOfClient(server: Server, number: number, client: Client): ClientState {
  const { channels, patterns, shardChannels } = server.pubsub;
  const { transaction, isClosed } = client;
  const nowMicros = server.host.nowMicros();
  return {
    client: number,
    isConnected: !isClosed,
    db: isClosed ? 0 : client.db.id,
    protocol: isClosed ? 2 : client.protocol,
    transaction: transaction && {
      queue: listed(transaction.queue, ({ argv }) => names(argv)),
      isDoomed: transaction.isDoomed,
    },
    watched: names(client.watches.map(({ key }) => key)),
    isWatchBroken: isWatchBroken(client, Math.floor(nowMicros / 1000)),
    blocked: blockedState(client, nowMicros),
    isPostponed: server.blocking.postponed.has(client),
    backlog: isClosed ? 0 : client.backlog.length,
    subscriptions: names([channels, patterns, shardChannels].flatMap((kind) => kind.namesOf(client))),
    hasOnlyShardChannels: shardChannels.countOf(client) === client.subscriptionCount,
    isMonitor: client.isMonitor && !isClosed,
  };
}
