import type { Bytes } from '../../base/bytes';
import type {
  ChannelPicture,
  ClientNote,
  ClientPicture,
  ClientsPicture,
  KeyInterest,
  QueuedCommand,
} from '../../frames/clients';
import type { Database } from '../../keyspace/database';
import { briefReply, briefRequest } from '../../protocol/brief';
import type { Client } from '../../server/client';
import type { Server } from '../../server/server';
import { StringValue } from '../../values/string';
import { isWatchBroken } from '../client-state';
import { consoleAt } from '../ground';
import type { ClientsCamera } from './clients';
import type { Reel } from './reel';

const COMMANDS_SHOWN = 8;
const ROWS_SHOWN = 6;
const RECEIVED_SHOWN = 3;
const LONGEST_TEXT = 64;
/** A script's loop soon repeats itself, so each of its calls uses up several frames of the cap. */
const FRAMES_PER_CALL = 8;

function consolesAmong(clients: Iterable<Client> = []): number[] {
  return [...clients].flatMap(({ peer }) => consoleAt(peer.address) ?? []);
}

function isOccupied({ transaction, watches, blocked, subscriptionCount }: Client): boolean {
  return transaction !== null || watches.length > 0 || blocked !== null || subscriptionCount > 0;
}

/** Pictures the consoles' connections, and the server's lists of who watches, waits and listens. */
export class ConsolesCamera implements ClientsCamera {
  private readonly results = new Map<Client, QueuedCommand['result'][]>();
  private readonly calls = new Map<Client, QueuedCommand[]>();
  private readonly received = new Map<Client, Bytes[]>();

  constructor(private readonly server: Server) {}

  record(reel: Reel, client: Client, note: ClientNote): void {
    const number = consoleAt(client.peer.address);
    if (number === null || (note.kind === 'close' && !isOccupied(client))) return;
    if (!reel.admits('clients', note.kind, note.kind === 'call' ? FRAMES_PER_CALL : 1)) return;
    this.remember(client, note);
    const db = client.db.id;
    const picture = this.picture(db, client, note.kind === 'serve' ? note.key : null);
    reel.add('clients', { kind: 'keyspace', db }, { ...note, client: number }, picture);
  }

  /** `speaker` is shown even if it has just closed, and `servedKey` even if it has just gone. */
  picture(db: number, speaker?: Client, servedKey: Bytes | null = null): ClientsPicture {
    const { clients, runtime } = this.server;
    // Walking a dict counts as work, which would move the clock.
    const { nanos } = runtime.work;
    const consoles = [...new Set([...clients.values(), ...(speaker ? [speaker] : [])])].filter(
      ({ peer }) => consoleAt(peer.address) !== null,
    );
    const keys = this.keysOfInterest(consoles, this.server.keyspace.databases[db], servedKey);
    const channels = this.channelsOf(consoles);
    const picture = {
      clients: consoles.map((client) => this.pictureClient(client)).sort((a, b) => a.client - b.client),
      keys: keys.slice(0, ROWS_SHOWN).map(({ db, key }) => this.pictureKey(db, key)),
      channels: channels.slice(0, ROWS_SHOWN),
      moreKeys: Math.max(0, keys.length - ROWS_SHOWN),
      moreChannels: Math.max(0, channels.length - ROWS_SHOWN),
    };
    runtime.work.nanos = nanos;
    return picture;
  }

  private remember(client: Client, note: ClientNote): void {
    if (note.kind === 'run') {
      const { reply, isError } = note;
      this.results.set(client, [...(this.results.get(client) ?? []), { reply, isError }]);
    } else if (note.kind === 'call') {
      const { line, reply, isError } = note;
      const earlier = this.calls.get(client) ?? [];
      this.calls.set(client, [...earlier, { index: earlier.length, line, result: { reply, isError } }]);
    } else if (note.kind === 'serve') {
      this.receive(client, note.reply);
    } else if (note.kind === 'hear') {
      this.receive(client, briefReply(note.message));
    } else if (note.kind === 'timeout') {
      this.receive(client, briefReply(null));
    }
  }

  private receive(client: Client, text: Bytes): void {
    this.received.set(client, [...(this.received.get(client) ?? []), text].slice(-RECEIVED_SHOWN));
  }

  private pictureClient(client: Client): ClientPicture {
    const { transaction, blocked, watches, subscriptionCount } = client;
    const nowMicros = this.server.host.nowMicros();
    return {
      client: consoleAt(client.peer.address)!,
      transaction: transaction && {
        queue: this.pictureQueue(client),
        length: transaction.queue.length,
        isDoomed: transaction.isDoomed,
      },
      calls: this.calls.get(client) ?? [],
      watchCount: watches.length,
      isWatchBroken: isWatchBroken(client, Math.floor(nowMicros / 1000)),
      blocked: blocked && {
        command: blocked.call.command.name.toUpperCase(),
        remainingMs: blocked.timer && Math.max(0, blocked.timer.dueMicros - nowMicros) / 1000,
      },
      subscriptionCount,
      received: this.received.get(client) ?? [],
    };
  }

  /** The end of a queue that is growing, or the part of it that EXEC has got to. */
  private pictureQueue(client: Client): QueuedCommand[] {
    const { queue } = client.transaction!;
    const results = this.results.get(client);
    const first = Math.max(0, (results ?? queue).length - COMMANDS_SHOWN);
    return queue.slice(first, first + COMMANDS_SHOWN).map(({ argv }, offset) => ({
      index: first + offset,
      line: briefRequest(argv),
      result: results?.[first + offset] ?? null,
    }));
  }

  private keysOfInterest(
    consoles: Client[],
    shown: Database,
    servedKey: Bytes | null,
  ): { db: Database; key: Bytes }[] {
    const found = new Map<string, { db: Database; key: Bytes }>();
    const add = (db: Database, key: Bytes): void => void found.set(`${db.id} ${key}`, { db, key });
    if (servedKey !== null) add(shown, servedKey);
    for (const { watches, blocked } of consoles) {
      for (const { db, key } of watches) add(db, key);
      for (const key of blocked?.wait.keys ?? []) add(blocked!.call.db, key);
    }
    if (found.size + shown.keys.size <= ROWS_SHOWN) shown.keys.forEach(({ key }) => add(shown, key));
    return [...found.keys()].sort().map((id) => found.get(id)!);
  }

  private pictureKey(db: Database, key: Bytes): KeyInterest {
    const { watches, blocking } = this.server;
    const value = db.keys.peek(key)?.value;
    const text = value instanceof StringValue && value.length <= LONGEST_TEXT ? value.text : null;
    return {
      db: db.id,
      key,
      value: value ? { type: value.type, length: value.length, text } : null,
      watchers: consolesAmong([...(watches.index.get(db.id, key) ?? [])].map(({ client }) => client)),
      waiters: consolesAmong(blocking.waiting.get(db.id, key)),
    };
  }

  private channelsOf(consoles: Client[]): ChannelPicture[] {
    const { channels, patterns, shardChannels } = this.server.pubsub;
    const kinds = [
      ['channel', channels],
      ['pattern', patterns],
      ['shard', shardChannels],
    ] as const;
    return kinds.flatMap(([kind, subscriptions]) =>
      [...new Set(consoles.flatMap((client) => subscriptions.namesOf(client)))].sort().map((name) => ({
        name,
        kind,
        subscribers: consolesAmong(subscriptions.listeners.peek(name)?.value),
      })),
    );
  }
}
