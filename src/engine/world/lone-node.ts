import type { Bytes } from '../base/bytes';
import { Random } from '../base/random';
import type { Reply } from '../protocol/reply';
import { createRedis } from '../redis';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import { type ClientState, stateOfClient } from './client-state';
import { VirtualClock } from './clock';
import { createDisk } from './disk/on-demand';
import type { SimulatedDisk } from './disk/simulated-disk';
import { addressOfConsole, type Ground, WORKLOAD_CLIENT, type WorkloadClient } from './ground';
import { ObservedNode } from './observed-node';
import type { Delivery } from './outcome';
import type { WorldOptions } from './simulation';
import type { TickSkipper } from './tick-skipper';

/** A browser tab has room for about this much, as JavaScript needs several times Redis's bytes. */
const CAPACITY_BYTES = 256 * 1024 * 1024;
/** MODULE LOAD is let through so that it can say why it fails, where Redis would ask for a restart. */
export const DIRECTIVES = [
  ['enable-debug-command', 'yes'],
  ['enable-module-command', 'yes'],
] as const;

/** The simple case, with which every world begins: one node, its consoles, and no network. */
export class LoneNode implements Ground {
  readonly clock = new VirtualClock();
  readonly shown: ObservedNode;
  readonly clients = new Map<number, Client>();
  readonly workloadRandom: Random;
  private readonly server: Server;
  private madeDisk: SimulatedDisk | null = null;

  constructor(
    readonly options: WorldOptions,
    readonly deliver: (delivery: Delivery) => void,
  ) {
    const { clock } = this;
    const random = new Random(options.seed);
    this.workloadRandom = new Random(random.below(2 ** 31));
    const openDisk = (): SimulatedDisk => this.disk;
    const host = {
      nowMicros: () => clock.nowMicros,
      random,
      work: clock.work,
      capacityBytes: options.capacityBytes ?? CAPACITY_BYTES,
      get disk() {
        return openDisk();
      },
    };
    this.server = createRedis(host, { directives: DIRECTIVES });
    this.shown = new ObservedNode(this.server, options.probed);
    this.client(1);
  }

  get nowMicros(): number {
    return this.clock.nowMicros;
  }

  /** It is made on first use, as its code is not in the first load. */
  get disk(): SimulatedDisk {
    const { clock } = this;
    return (this.madeDisk ??= createDisk({
      nowMicros: () => clock.nowMicros,
      work: clock.work,
      at: (dueMicros, run) => this.server.timers.at(dueMicros, run),
    }));
  }

  /** Like redis-cli, a console connects again after its connection was closed. */
  client(number: number): Client {
    let client = this.clients.get(number);
    if (client === undefined || client.isClosed) {
      client = this.server.connect({
        address: addressOfConsole(number),
        send: (reply, protocol) => this.deliver({ client: number, protocol, reply }),
        close: () => undefined,
      });
      this.clients.set(number, client);
    }
    return client;
  }

  command(number: number, argv: Bytes[], around: (run: () => void) => void): void {
    around(() => this.request(this.client(number), argv));
  }

  changeConnection(number: number, change: 'open' | 'close'): void {
    const client = this.clients.get(number);
    if (client) this.server.disconnect(client);
    this.clients.delete(number);
    if (change === 'open') this.client(number);
  }

  selectedDatabase(number: number): number {
    const client = this.clients.get(number);
    return client?.isClosed === false ? client.db.id : 0;
  }

  clientStates(): ClientState[] {
    return [...this.clients].map(([number, client]) =>
      this.shown.inspector.unseen(() => stateOfClient(this.server, number, client)),
    );
  }

  connectWorkload(): WorkloadClient {
    const { server } = this;
    let latest: Reply = null;
    const client = server.connect({
      address: addressOfConsole(WORKLOAD_CLIENT),
      send: (reply) => (latest = reply),
      close: () => undefined,
    });
    client.db = server.keyspace.databases[this.selectedDatabase(1)];
    return {
      request: (argv) => {
        this.request(client, argv);
        return latest;
      },
      close: () => server.disconnect(client),
    };
  }

  reachNextTurn(untilMicros: number, skipper: TickSkipper): boolean {
    const { timers } = this.server;
    skipper.skipTowards(untilMicros);
    this.clock.moveTo(Math.min(timers.nextDueMicros, untilMicros));
    return timers.nextDueMicros <= untilMicros;
  }

  /** Goes on while a timer sets another for at once, as eviction does, so that all its passes are one step. */
  takeTurn(): boolean {
    const { server, clock } = this;
    do {
      server.timers.runDue();
      server.beforeSleep();
    } while (server.timers.nextDueMicros <= clock.nowMicros);
    return false;
  }

  private request(client: Client, argv: Bytes[]): void {
    this.server.execute(client, argv);
    this.server.beforeSleep();
  }
}
