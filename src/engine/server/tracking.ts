import type { Bytes } from '../base/bytes';
import { routedPositionsOf } from '../catalog/keys';
import { pushReply } from '../protocol/reply';
import type { Dict } from '../structures/dict';
import { randomEntry } from '../structures/dict-sampling';
import type { Call } from './call';
import type { Client } from './client';
import { bookkeepingDict } from './pubsub';
import type { Server } from './server';

export type TrackingMode = 'default' | 'bcast' | 'optin' | 'optout';

export interface TrackingOptions {
  readonly mode: TrackingMode;
  /** The client that gets the messages, or 0 for the tracking client itself. */
  readonly redirectId: number;
  /** NOLOOP */
  readonly skipsOwnChanges: boolean;
  readonly prefixes: readonly Bytes[];
}

export interface TrackingState extends TrackingOptions {
  /** CLIENT CACHING has made an exception of the next command. */
  isCachingGiven: boolean;
  isRedirectBroken: boolean;
}

interface Broadcast {
  readonly clients: Set<Client>;
  /** The keys that have changed in this turn of the event loop, and who changed each last. */
  readonly changes: Map<Bytes, Client | null>;
}

/** Null stands for every key. */
type StaleKeys = Bytes[] | null;

const INVALIDATION_CHANNEL = '__redis__:invalidate';
const EVICTIONS_PER_ATTEMPT = 100;

/** Client-side caching: tells clients when a key that they may have cached changes. */
export class Tracking {
  readonly clients = new Set<Client>();
  /** The ids of the clients that have read each key, in whichever database. Each is told once, then forgotten. */
  readonly readers: Dict<Set<number>>;
  /** The ids in `readers`, all counted. */
  readerCount = 0;
  /** By prefix. */
  readonly broadcasts = new Map<Bytes, Broadcast>();

  /** Messages for the client whose command is running, which must not cut into its reply. */
  private readonly held: { client: Client; keys: StaleKeys }[] = [];
  private failedTrims = 0;
  private isListening = false;

  constructor(private readonly server: Server) {
    this.readers = bookkeepingDict(server.runtime);
  }

  /** New prefixes join those that the client has. */
  enable(client: Client, options: TrackingOptions): void {
    if (!this.isListening) this.listen();
    const added = options.mode === 'bcast' && options.prefixes.length === 0 ? [''] : options.prefixes;
    client.tracking = {
      ...options,
      prefixes: [...new Set([...(client.tracking?.prefixes ?? []), ...added])].sort(),
      isCachingGiven: client.tracking?.isCachingGiven ?? false,
      isRedirectBroken: false,
    };
    this.clients.add(client);
    for (const prefix of added) {
      if (!this.broadcasts.has(prefix))
        this.broadcasts.set(prefix, { clients: new Set(), changes: new Map() });
      this.broadcasts.get(prefix)!.clients.add(client);
    }
  }

  /** Its id stays in `readers` until those keys change, since finding it would take a full scan. */
  disable(client: Client): void {
    for (const prefix of client.tracking?.prefixes ?? []) {
      const { clients } = this.broadcasts.get(prefix)!;
      clients.delete(client);
      if (clients.size === 0) this.broadcasts.delete(prefix);
    }
    client.tracking = null;
    this.clients.delete(client);
  }

  /** Follows each command of a tracking client. A read inside a script counts for the script's declared keys. */
  rememberRead(call: Call, { mode, isCachingGiven }: TrackingState): void {
    const { client, command } = call;
    if (!command.isReadOnly || command.declaration.group === 'scripting') return;
    if (mode === 'bcast' || mode === (isCachingGiven ? 'optout' : 'optin')) return;

    const reader = client.scriptCall ?? call;
    for (const position of routedPositionsOf(reader.command.declaration, reader.argv)) {
      const fresh = new Set<number>();
      const ids = this.readers.add(reader.argv[position], fresh)?.value ?? fresh;
      if (!ids.has(client.id)) this.readerCount++;
      ids.add(client.id);
    }
  }

  /** Holds the table to `tracking-table-max-keys` by invalidating keys at random, trying harder each time. */
  trimTable(): void {
    if (this.clients.size === 0) return;
    const limit = this.server.settings['tracking-table-max-keys'] || Infinity;
    let effort = EVICTIONS_PER_ATTEMPT * (this.failedTrims + 1);
    while (this.readers.size > limit && effort-- > 0) this.invalidate(randomEntry(this.readers)!.key);
    this.failedTrims = this.readers.size > limit ? this.failedTrims + 1 : 0;
    this.sendHeld();
  }

  sendHeld(): void {
    if (this.held.length === 0) return;
    for (const { client, keys } of this.held.splice(0)) this.send(client, keys);
  }

  /** Put off until a client asks for tracking, so that until then a write pays nothing for it. */
  private listen(): void {
    const { hooks } = this.server;
    this.isListening = true;
    hooks.keyModified.push((_db, key, client) => this.keyChanged(key, client));
    hooks.flushing.push(() => this.invalidateAll());
    hooks.unitFinished.push(() => this.sendHeld());
    hooks.beforeSleep.push(() => this.broadcast());
    hooks.cron.push(() => this.trimTable());
    hooks.clientReset.push((client) => this.disable(client));
  }

  private keyChanged(key: Bytes, author: Client | null): void {
    if (this.readerCount > 0) this.invalidate(key);
    if (this.broadcasts.size === 0) return;
    for (const [prefix, { changes }] of this.broadcasts) {
      if (key.startsWith(prefix)) changes.set(key, author);
    }
  }

  private invalidate(key: Bytes): void {
    const ids = this.readers.delete(key)?.value;
    if (ids === undefined) return;
    this.readers.shrinkIfSparse();
    this.readerCount -= ids.size;
    for (const id of ids) {
      const client = this.server.clients.get(id);
      if (!client?.tracking || client.tracking.mode === 'bcast') continue;
      if (client.tracking.skipsOwnChanges && client === this.server.currentClient) continue;
      this.sendOrHold(client, [key]);
    }
  }

  private invalidateAll(): void {
    for (const client of this.clients) this.sendOrHold(client, null);
    this.readers.clear();
    this.readerCount = 0;
  }

  private broadcast(): void {
    if (this.broadcasts.size === 0) return;
    const changed = [...this.broadcasts].filter(([, { changes }]) => changes.size > 0);
    for (const [, { clients, changes }] of changed.sort(([a], [b]) => (a < b ? -1 : 1))) {
      const all = [...changes.keys()].sort();
      for (const client of clients) {
        const keys = client.tracking?.skipsOwnChanges
          ? all.filter((key) => changes.get(key) !== client)
          : all;
        if (keys.length > 0) this.send(client, keys);
      }
      changes.clear();
    }
  }

  private sendOrHold(client: Client, keys: StaleKeys): void {
    if (client === this.server.currentClient) this.held.push({ client, keys });
    else this.send(client, keys);
  }

  /** RESP2 has no pushes, so there the news can only reach another connection, as a Pub/Sub message. */
  private send(client: Client, keys: StaleKeys): void {
    const { tracking } = client;
    const receiver = tracking?.redirectId ? this.server.clients.get(tracking.redirectId) : client;
    if (receiver === undefined) {
      tracking!.isRedirectBroken = true;
      if (client.protocol === 3) client.push(pushReply(['tracking-redir-broken', tracking!.redirectId]));
    } else if (receiver.protocol === 3) {
      receiver.push(pushReply(['invalidate', keys]));
    } else if (tracking?.redirectId && receiver.subscriptionCount > 0) {
      receiver.push(pushReply(['message', INVALIDATION_CHANNEL, keys]));
    }
  }
}
