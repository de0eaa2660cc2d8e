import { Random } from '../../base/random';
import { createRedis } from '../../redis';
import type { Directive } from '../../server/feature';
import type { Server } from '../../server/server';
import { VirtualClock } from '../../world/clock';
import { SimulatedDisk } from '../../world/disk/simulated-disk';
import type { Settings } from './settings';

/** Room for the largest data set that the settings allow, and for some writes on top. */
const CAPACITY_BYTES = 300 * 2 ** 20;
const MEMBERS_PER_SADD = 1000;
/** So that even a short run shows cron, and the fsync that comes with a new second. */
const MICROS_TO_FIRST_TICK = 1000;
const MICROS_TO_NEW_SECOND = 5000;

/** A real node, on a clock of its own. */
export class LabNode {
  readonly clock = new VirtualClock();
  readonly server: Server;
  hasExited = false;
  /** Hears when each fsync that is not waited for will end, in Unix time. */
  onBackgroundSync: ((dueMicros: number) => void) | null = null;

  constructor(seed: number, directives: readonly Directive[] = []) {
    const { clock } = this;
    const disk = new SimulatedDisk({
      nowMicros: () => clock.nowMicros,
      work: clock.work,
      at: (dueMicros, run) => {
        this.onBackgroundSync?.(dueMicros);
        this.server.timers.at(dueMicros, run);
      },
    });
    const host = {
      disk,
      nowMicros: () => clock.nowMicros,
      random: new Random(seed),
      work: clock.work,
      capacityBytes: CAPACITY_BYTES,
      exit: () => void (this.hasExited = true),
    };
    this.server = createRedis(host, {
      directives: [['enable-debug-command', 'yes'], ['save', ''], ...directives],
    });
  }

  /** On a clock that reads `now` at present. */
  nextTimerAt(now: number): number {
    return now + Math.max(0, this.server.timers.nextDueMicros - this.clock.nowMicros);
  }

  /** Lets cron finish any rehash that the data began, and stops where a run is to begin. */
  settle(): void {
    const { server } = this;
    do this.runTimersAt(server.cron.nextTickMicros);
    while (!server.keyspace.tableUpkeep.isDone);
    const startMicros = (server.unixSeconds + 2) * 1e6 - MICROS_TO_NEW_SECOND;
    this.runTimersAt(startMicros + MICROS_TO_FIRST_TICK - server.cron.periodMs * 1000);
    this.runTimersAt(startMicros);
    server.keyspace.readClock();
  }

  private runTimersAt(micros: number): void {
    this.clock.moveTo(micros);
    this.server.timers.runDue();
    this.server.beforeSleep();
  }
}

/** A node that holds `key:0`, `key:1`… and the set `big`. */
export function nodeFor(settings: Settings, seed: number): LabNode {
  const node = new LabNode(seed, [
    ['io-threads', String(settings.ioThreads)],
    ['io-threads-do-reads', settings.ioThreadsDoReads],
    ['maxclients', String(settings.maxclients)],
    ['timeout', String(settings.timeout)],
    ['slowlog-log-slower-than', String(settings.slowlogMicros)],
    ['appendonly', settings.appendfsync === 'off' ? 'no' : 'yes'],
    ['appendfsync', settings.appendfsync === 'off' ? 'everysec' : settings.appendfsync],
  ]);
  const { server } = node;
  const client = server.connect({
    address: '127.0.0.1:50000',
    send: () => undefined,
    close: () => undefined,
  });
  server.execute(client, ['DEBUG', 'POPULATE', String(settings.keys), 'key', String(settings.valueBytes)]);
  for (let first = 0; first < settings.bigMembers; first += MEMBERS_PER_SADD) {
    const length = Math.min(MEMBERS_PER_SADD, settings.bigMembers - first);
    server.execute(client, [
      'SADD',
      'big',
      ...Array.from({ length }, (_, index) => `member:${first + index}`),
    ]);
  }
  server.execute(client, ['CONFIG', 'RESETSTAT']);
  server.disconnect(client);
  server.slowLog.entries.length = 0;
  node.settle();
  return node;
}
