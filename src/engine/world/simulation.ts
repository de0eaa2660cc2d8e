import type { Bytes } from '../base/bytes';
import { Random } from '../base/random';
import type { Reply } from '../protocol/reply';
import { createRedis } from '../redis';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import type { Action, Workload } from './action';
import { type ClientState, stateOfClient } from './client-state';
import { EPOCH_MICROS, VirtualClock } from './clock';
import { createDisk } from './disk/on-demand';
import type { SimulatedDisk } from './disk/simulated-disk';
import { Inspector } from './inspect';
import type { Cause, Delivery, Step } from './outcome';
import { Recorder, type RecordingOptions } from './probe/recorder';
import { FRAMES_PER_VIEW } from './probe/reel';
import { showZiplist } from './probe/values/ziplist';
import { LEAP_MICROS, TickSkipper } from './tick-skipper';
import { WorkloadRun } from './workload';

/** A browser tab has room for about this much, as JavaScript needs several times Redis's bytes. */
const CAPACITY_BYTES = 256 * 1024 * 1024;
/** Of a long jump, this many busy ticks get a step each. The rest share one that only counts. */
const STEPS_PER_ADVANCE = 24;
/** Enough to show how a workload begins. Its result is seen in the live picture. */
const FRAMES_PER_WORKLOAD_VIEW = 10;
const FIRST_CLIENT_PORT = 50_000;
const WORKLOAD_CLIENT = 0;
/** MODULE LOAD is let through so that it can say why it fails, where Redis would ask for a restart. */
const DIRECTIVES = [
  ['enable-debug-command', 'yes'],
  ['enable-module-command', 'yes'],
] as const;

export interface WorldOptions {
  seed: number;
  /** Without the probe a world runs exactly the same, but makes no frames. */
  probed?: boolean;
  /** Puts a new simulation into the state from which the log begins. */
  base?: (simulation: Simulation) => void;
}

type ClockAction = Extract<Action, { kind: 'advance' | 'tick' }>;

/** `request` is null for the running clock, whose successive advances merge into one. */
export interface RunUntil {
  kind: 'run-until';
  elapsedMicros: number;
  isLeap: boolean;
  request: ClockAction | null;
}

/** An action as it is logged: with times made absolute. */
export type LoggedAction = Exclude<Action, ClockAction> | RunUntil;

/** A node on a virtual clock, with its clients. It knows how to carry out an action, and keeps no history. */
export class Simulation {
  readonly clock = new VirtualClock();
  readonly server: Server;
  readonly inspector: Inspector;
  /** What the present action has produced so far. */
  deliveries: Delivery[] = [];
  steps: Step[] = [];

  private readonly recorder: Recorder;
  private readonly workloadRandom: Random;
  private readonly clients = new Map<number, Client>();
  private madeDisk: SimulatedDisk | null = null;

  constructor({ seed, probed = true }: WorldOptions) {
    const { clock } = this;
    const random = new Random(seed);
    this.workloadRandom = new Random(random.below(2 ** 31));
    const openDisk = (): SimulatedDisk => this.disk;
    const host = {
      nowMicros: () => clock.nowMicros,
      random,
      work: clock.work,
      capacityBytes: CAPACITY_BYTES,
      get disk() {
        return openDisk();
      },
    };
    this.server = createRedis(host, { directives: DIRECTIVES });
    this.recorder = new Recorder(this.server.keyspace, this.server.cron);
    this.inspector = new Inspector(this.server.keyspace, this.recorder);
    if (probed) this.server.runtime.probe = this.recorder;
    this.client(1);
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
        address: `127.0.0.1:${FIRST_CLIENT_PORT + number}`,
        send: (reply, protocol) => this.deliveries.push({ client: number, protocol, reply }),
        close: () => undefined,
      });
      this.clients.set(number, client);
    }
    return client;
  }

  /** The database that a console has selected. Asking does not connect it. */
  selectedDatabase(number: number): number {
    const client = this.clients.get(number);
    return client?.isClosed === false ? client.db.id : 0;
  }

  clientStates(): ClientState[] {
    return [...this.clients].map(([number, client]) =>
      this.inspector.unseen(() => stateOfClient(this.server, number, client)),
    );
  }

  /** `detail` is how much to record: nothing in a replay, and everything for a single cron tick. */
  apply(action: LoggedAction, detail: 'none' | 'usual' | 'full'): void {
    this.deliveries = [];
    this.steps = [];
    if (action.kind === 'lab') return;
    const isRecorded = detail !== 'none';
    if (action.kind === 'run-until') {
      const untilMicros = EPOCH_MICROS + action.elapsedMicros;
      const skipper = new TickSkipper(this.server, action.isLeap);
      if (isRecorded) this.runAndRecordUntil(untilMicros, skipper, detail === 'full');
      else this.runUntil(untilMicros, skipper);
    } else if (action.kind === 'connection') {
      this.closeConsole(action.client);
      if (action.change === 'open') this.client(action.client);
    } else if (action.kind === 'ziplist') {
      const value = this.server.keyspace.databases[action.db]?.keys.peek(action.key)?.value;
      if (value) showZiplist(value, action.isShown);
    } else if (action.kind === 'command') {
      const { argv, client = 1 } = action;
      if (!isRecorded) return this.recorder.skim(() => this.request(this.client(client), argv));
      this.record({ framesPerView: FRAMES_PER_VIEW, talliesEvictions: true }, () => {
        this.request(this.client(client), argv);
        return { kind: 'command', client, argv };
      });
    } else {
      const { run, finish } = this.startWorkload(action, isRecorded);
      while (run.done < run.total) run.step();
      finish();
    }
  }

  private closeConsole(number: number): void {
    const client = this.clients.get(number);
    if (client) this.server.disconnect(client);
    this.clients.delete(number);
  }

  private request(client: Client, argv: Bytes[]): void {
    this.server.execute(client, argv);
    this.server.beforeSleep();
  }

  /** The caller steps the run as far as it likes, and must finish it before any other action. */
  startWorkload(workload: Workload, isRecorded: boolean): { run: WorkloadRun; finish: () => void } {
    const { server, clock } = this;
    this.deliveries = [];
    this.steps = [];
    const endStep = this.beginStep({ framesPerView: isRecorded ? FRAMES_PER_WORKLOAD_VIEW : 0 });
    let latest: Reply = null;
    const client = server.connect({
      address: `127.0.0.1:${FIRST_CLIENT_PORT + WORKLOAD_CLIENT}`,
      send: (reply) => (latest = reply),
      close: () => undefined,
    });
    client.db = server.keyspace.databases[this.selectedDatabase(1)];
    const skipper = new TickSkipper(server, (workload.gapMs ?? 0) * 1000 >= LEAP_MICROS);
    const run = new WorkloadRun(workload, {
      random: this.workloadRandom,
      request: (argv) => {
        this.request(client, argv);
        return latest;
      },
      wait: (ms) => this.runUntil(clock.nowMicros + Math.round(ms * 1000), skipper),
    });
    const finish = (): void => {
      server.disconnect(client);
      endStep({ kind: 'workload', workload: run.performed, ...run.result });
    };
    return { run, finish };
  }

  private runUntil(untilMicros: number, skipper: TickSkipper): void {
    while (this.reachNextTimer(untilMicros, skipper)) this.runDueTimers();
  }

  private runAndRecordUntil(untilMicros: number, skipper: TickSkipper, showsIdleRounds: boolean): void {
    const options = { framesPerView: FRAMES_PER_VIEW, talliesEvictions: true, showsIdleRounds };
    while (this.steps.length < STEPS_PER_ADVANCE && this.reachNextTimer(untilMicros, skipper)) {
      this.record(options, () => {
        this.runDueTimers();
        return { kind: 'cron' };
      });
    }
    this.record({ framesPerView: 0 }, () => {
      this.runUntil(untilMicros, skipper);
      return { kind: 'cron' };
    });
  }

  /** Moves the clock to the next timer or, if none is due by then, to `untilMicros`. */
  private reachNextTimer(untilMicros: number, skipper: TickSkipper): boolean {
    const { timers } = this.server;
    skipper.skipTowards(untilMicros);
    this.clock.moveTo(Math.min(timers.nextDueMicros, untilMicros));
    return timers.nextDueMicros <= untilMicros;
  }

  /** Goes on while a timer sets another for at once, as eviction does, so that all its passes are one step. */
  private runDueTimers(): void {
    const { server, clock } = this;
    do {
      server.timers.runDue();
      server.beforeSleep();
    } while (server.timers.nextDueMicros <= clock.nowMicros);
  }

  private record(options: RecordingOptions, act: () => Cause): void {
    const endStep = this.beginStep(options);
    endStep(act());
  }

  /** Returns the way to end the step. Cron gets one only when it did something. */
  private beginStep(options: RecordingOptions): (cause: Cause) => void {
    const atMicros = this.clock.elapsedMicros;
    this.recorder.begin(options);
    return (cause) => {
      const durationMicros = this.clock.elapsedMicros - atMicros;
      const recording = this.recorder.finish();
      if (cause.kind !== 'cron' || recording.frames.length + recording.omitted.length > 0) {
        this.steps.push({ cause, atMicros, durationMicros, ...recording });
      }
    };
  }
}
