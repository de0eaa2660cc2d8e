import type { Bytes } from '../../../base/bytes';
import { Random } from '../../../base/random';
import { errorReply, type Reply } from '../../../protocol/reply';
import { createRedis } from '../../../redis';
import type { Client } from '../../../server/client';
import type { Server } from '../../../server/server';
import { VirtualClock } from '../../../world/clock';
import type { Scheduler } from '../scheduler';

const ROUND_TRIP_MS = 0.5;
const CAPACITY_BYTES = 256 * 1024 * 1024;
const REFUSED = errorReply('Connection refused');
/** With no `maxmemory` it evicts nothing, but it keeps the counters that OBJECT FREQ reads. */
const DIRECTIVES = [['maxmemory-policy', 'allkeys-lfu']] as const;

/** A real engine node on the scheduler's time. The application reaches it over one shared connection. */
export class CacheNode {
  readonly server: Server;
  /** It keeps its data, but refuses every command. */
  isDown = false;
  private readonly clock = new VirtualClock();
  private readonly client: Client;
  private reply: Reply = null;

  constructor(
    private readonly scheduler: Scheduler,
    seed: number,
  ) {
    const { clock } = this;
    const host = {
      nowMicros: () => clock.nowMicros,
      random: new Random(seed),
      work: clock.work,
      capacityBytes: CAPACITY_BYTES,
    };
    this.server = createRedis(host, { directives: DIRECTIVES });
    this.client = this.server.connect({
      address: '127.0.0.1:50000',
      send: (reply) => (this.reply = reply),
      close: () => undefined,
    });
  }

  /** From now until the replies to all that has been sent are back. */
  get replyDelayMs(): number {
    const busyMs = (this.clock.nowMicros - this.scheduler.nowMicros) / 1000;
    return Math.max(0, busyMs) + ROUND_TRIP_MS;
  }

  execute(argv: Bytes[]): Reply {
    if (this.isDown) return REFUSED;
    this.catchUp();
    this.server.execute(this.client, argv);
    return this.reply;
  }

  /** Runs the cron ticks that have come due. */
  catchUp(): void {
    const { server, clock } = this;
    const { nowMicros } = this.scheduler;
    while (server.timers.nextDueMicros <= nowMicros) {
      clock.moveTo(server.timers.nextDueMicros);
      server.timers.runDue();
      server.beforeSleep();
    }
    clock.moveTo(nowMicros);
  }
}
