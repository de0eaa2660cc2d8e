import type { Bytes } from '../base/bytes';
import { globMatches } from '../base/glob';
import { ByteCounter } from '../base/memory';
import { COST } from '../base/work';
import { pushReply } from '../protocol/reply';
import { Dict } from '../structures/dict';
import type { Runtime } from '../structures/runtime';
import type { Client } from './client';
import type { Server } from './server';

/** A dict of the server's own, which gives Redis's order but is no part of the data's memory. */
export function bookkeepingDict<Value>(runtime: Runtime): Dict<Value> {
  return new Dict(runtime, { memory: new ByteCounter(), owner: null });
}

function keysIn(dict: Dict<unknown> | undefined): Bytes[] {
  const keys: Bytes[] = [];
  dict?.forEach(({ key }) => keys.push(key));
  return keys;
}

/** Who listens to what, for one kind of name: channels, patterns or shard channels. */
class Subscriptions {
  /** The listeners of each name, in the order in which they came. */
  readonly listeners: Dict<Set<Client>>;
  /** Each client's names, with a number that grows from one subscription to the next. */
  private readonly namesByClient = new Map<Client, Dict<number>>();
  private serial = 0;

  constructor(
    private readonly runtime: Runtime,
    /** Redis keeps a client's patterns in a list, and its channels in a dict. */
    private readonly order: 'of-subscription' | 'of-buckets',
  ) {
    this.listeners = bookkeepingDict(runtime);
  }

  get names(): Bytes[] {
    return keysIn(this.listeners);
  }

  countOf(client: Client): number {
    return this.namesByClient.get(client)?.size ?? 0;
  }

  namesOf(client: Client): Bytes[] {
    const own = this.namesByClient.get(client);
    const names = keysIn(own);
    if (own === undefined || this.order === 'of-buckets') return names;
    return names.sort((a, b) => own.peek(a)!.value - own.peek(b)!.value);
  }

  add(client: Client, name: Bytes): void {
    const own = this.namesByClient.get(client) ?? bookkeepingDict(this.runtime);
    this.namesByClient.set(client, own);
    if (own.add(name, this.serial++) !== null) return;
    client.subscriptionCount++;
    const entry = this.listeners.find(name);
    if (entry === null) this.listeners.add(name, new Set([client]));
    else entry.value.add(client);
  }

  delete(client: Client, name: Bytes): void {
    if (!this.namesByClient.get(client)?.delete(name)) return;
    client.subscriptionCount--;
    const clients = this.listeners.find(name)!.value;
    clients.delete(client);
    if (clients.size === 0) this.listeners.delete(name);
  }

  forget(client: Client): void {
    for (const name of this.namesOf(client)) this.delete(client, name);
    this.namesByClient.delete(client);
  }
}

/** A message is stored nowhere: it goes to those who are listening at that moment, or to nobody. */
export class PubSub {
  readonly channels: Subscriptions;
  readonly patterns: Subscriptions;
  readonly shardChannels: Subscriptions;
  private readonly runtime: Runtime;

  constructor({ runtime, hooks }: Server) {
    this.runtime = runtime;
    this.channels = new Subscriptions(runtime, 'of-buckets');
    this.patterns = new Subscriptions(runtime, 'of-subscription');
    this.shardChannels = new Subscriptions(runtime, 'of-buckets');
    hooks.clientReset.push((client) => {
      for (const kind of [this.channels, this.patterns, this.shardChannels]) kind.forget(client);
    });
  }

  /** Returns the number of deliveries. A channel takes one lookup, but every pattern has to be tried. */
  publish(channel: Bytes, message: Bytes): number {
    let count = this.deliver(this.channels.listeners.find(channel)?.value, ['message', channel, message]);
    this.patterns.listeners.forEach(({ key: pattern, value: clients }) => {
      if (globMatches(pattern, channel))
        count += this.deliver(clients, ['pmessage', pattern, channel, message]);
    });
    return count;
  }

  publishToShard(channel: Bytes, message: Bytes): number {
    return this.deliver(this.shardChannels.listeners.find(channel)?.value, ['smessage', channel, message]);
  }

  private deliver(clients: ReadonlySet<Client> | undefined, items: Bytes[]): number {
    if (clients === undefined) return 0;
    const message = pushReply(items);
    for (const client of clients) {
      client.push(message);
      this.runtime.probe?.noticed(client, {
        kind: 'hear',
        pattern: items[0] === 'pmessage' ? items[1] : null,
        channel: items.at(-2)!,
        message: items.at(-1)!,
      });
    }
    this.runtime.work.nanos += clients.size * COST.replyElement;
    return clients.size;
  }
}
