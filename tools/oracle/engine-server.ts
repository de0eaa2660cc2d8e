import type { Host } from '../../src/engine/base/host';
import { Random } from '../../src/engine/base/random';
import { WorkCounter } from '../../src/engine/base/work';
import { createRedis } from '../../src/engine/redis';
import { Connection } from '../../src/engine/server/connection';
import type { Server as Redis } from '../../src/engine/server/server';
import { SimulatedDisk } from '../../src/engine/world/disk/simulated-disk';
import { loadScriptingFromDisk } from '../lua-wasm';
import { REFERENCE_DIRECTIVES } from './real-redis';
import type { Server, Wire, WireListener } from './server';

/** Before any deadline that a recording takes to be in the future, and after any it takes to be past. */
const START_MICROS = Date.UTC(2027, 0, 1) * 1000;
const FIRST_CLIENT_PORT = 50_000;

/** The engine in this process, with no sockets, on a clock that moves only in `wait`. */
export class EngineServer implements Server {
  private now = START_MICROS;
  private nextClientPort = FIRST_CLIENT_PORT;
  private readonly host: Host = {
    nowMicros: () => this.now,
    random: new Random(1),
    work: new WorkCounter(),
    capacityBytes: 2 ** 30,
    sleep: (micros) => (this.now += micros),
    log: () => undefined,
    disk: new SimulatedDisk({
      nowMicros: () => this.now,
      work: new WorkCounter(),
      at: (dueMicros, run) => this.redis.timers.at(dueMicros, run),
    }),
  };
  readonly redis: Redis = createRedis(this.host, { directives: REFERENCE_DIRECTIVES });

  async connect(listener: WireListener): Promise<Wire> {
    await loadScriptingFromDisk();
    const connection = new Connection(this.redis, {
      address: `127.0.0.1:${this.nextClientPort++}`,
      write: (bytes) => listener.onData(bytes),
      end: () => listener.onClose(),
    });
    return {
      write: (bytes) => {
        connection.receive(bytes);
        this.redis.timers.runDue();
        this.redis.beforeSleep();
      },
      close: () => connection.hangUp(),
    };
  }

  async wait(milliseconds: number): Promise<void> {
    const { timers } = this.redis;
    const end = this.now + milliseconds * 1000;
    while (timers.nextDueMicros <= end) {
      this.now = Math.max(this.now, timers.nextDueMicros);
      timers.runDue();
      this.redis.beforeSleep();
    }
    this.now = end;
  }

  /** It holds nothing outside the heap. */
  async stop(): Promise<void> {}
}
