import type { Bytes } from '../../../base/bytes';
import { Random } from '../../../base/random';
import { WorkCounter } from '../../../base/work';
import type { Reply } from '../../../protocol/reply';
import { checkLoadedFor, createRedis } from '../../../redis';
import type { Client } from '../../../server/client';
import type { Server } from '../../../server/server';
import { EPOCH_MICROS } from '../../../world/clock';
import type { Scripts } from '../scripts';
import { commandsIn, keysOf, type NodeContents, type RedisEvent, type Rig } from './rig';

const CAPACITY_BYTES = 16 * 2 ** 20;
const CARETAKER = 'lab';

/** One node whose commands take no time. It is emptied instead of rebuilt, which keeps its Lua state. */
export class LoneNode implements Rig {
  private nowMicros = EPOCH_MICROS;
  private readonly server: Server;
  private readonly clients = new Map<string, Client>();
  private latestReply: Reply | undefined;

  constructor(private readonly scripts: Scripts) {
    this.server = createRedis({
      nowMicros: () => this.nowMicros,
      random: new Random(1),
      work: new WorkCounter(),
      capacityBytes: CAPACITY_BYTES,
    });
  }

  reset(): void {
    for (const client of this.clients.values()) this.server.disconnect(client);
    this.clients.clear();
    this.send(CARETAKER, ['FLUSHALL']);
  }

  apply(event: RedisEvent): Reply | undefined {
    if (event.kind === 'request') {
      return commandsIn(event.text, this.scripts)
        .map((argv) => this.send(event.client, argv))
        .at(-1);
    }
    if (event.kind === 'pass') this.nowMicros += event.ms * 1000;
    return null;
  }

  look(): NodeContents[] {
    const { server } = this;
    server.keyspace.readClock();
    const watches = [...this.clients.keys()].sort().flatMap((name) => {
      const client = this.clients.get(name)!;
      // A change drops the client's watches, and leaves only its flag.
      const keys = client.sawWatchedChange ? [''] : client.watches.map(({ key }) => key);
      return keys.map((key) => ({ client: name, key, isBroken: server.watches.isBroken(client) }));
    });
    return [{ role: 'single', isDown: false, keys: keysOf(server), watches, unreplicated: [] }];
  }

  private send(name: string, argv: Bytes[]): Reply | undefined {
    checkLoadedFor(this.server, argv);
    if (!this.clients.has(name)) {
      const send = (reply: Reply): void => void (this.latestReply = reply);
      this.clients.set(name, this.server.connect({ address: '127.0.0.1:0', send, close: () => undefined }));
    }
    this.latestReply = undefined;
    this.server.execute(this.clients.get(name)!, argv);
    return this.latestReply;
  }
}
