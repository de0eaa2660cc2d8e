import type { Action, Workload } from './action';
import { EPOCH_MICROS } from './clock';
import type { Ground } from './ground';
import { LoneNode } from './lone-node';
import { needsNetwork, requireNetworking } from './network/loader';
import type { WorldNetwork } from './network/network';
import type { Cause, Delivery, Step } from './outcome';
import type { RecordingOptions } from './probe/recorder';
import { FRAMES_PER_VIEW } from './probe/reel';
import { showZiplist } from './probe/values/ziplist';
import { LEAP_MICROS, TickSkipper } from './tick-skipper';
import { WorkloadRun } from './workload';

/** Of a long jump, this many busy ticks get a step each. The rest share one that only counts. */
const STEPS_PER_ADVANCE = 24;
/** Enough to show how a workload begins. Its result is seen in the live picture. */
const FRAMES_PER_WORKLOAD_VIEW = 10;

export interface WorldOptions {
  seed: number;
  /** Without the probe a world runs exactly the same, but makes no frames. */
  probed?: boolean;
  /** How much data a node may hold, if not the usual. */
  capacityBytes?: number;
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

/** Nodes on a virtual clock, with their clients. It knows how to carry out an action, and keeps no history. */
export class Simulation {
  /** The node that it began with. */
  readonly lone: LoneNode;
  /** Null until an action needs one. */
  network: WorldNetwork | null = null;
  /** Null if it can never have a network. */
  readonly openNetwork: (() => WorldNetwork) | null;
  /** What the present action has produced so far. */
  deliveries: Delivery[] = [];
  steps: Step[] = [];

  /** A network tells which writes a crash has lost, so one that is to come must hear of them from the start. */
  constructor(options: WorldOptions, expectsNetwork: boolean) {
    this.lone = new LoneNode(options, (delivery) => this.deliveries.push(delivery));
    this.openNetwork = expectsNetwork ? requireNetworking().prepareNetwork(this.lone) : null;
  }

  get ground(): Ground {
    return this.network ?? this.lone;
  }

  get elapsedMicros(): number {
    return this.ground.nowMicros - EPOCH_MICROS;
  }

  /** `detail` is how much to record: nothing in a replay, and everything for a single cron tick. */
  apply(action: LoggedAction, detail: 'none' | 'usual' | 'full'): void {
    this.deliveries = [];
    this.steps = [];
    if (action.kind === 'lab') return;
    if (needsNetwork(action)) this.network ??= this.openNetwork!();
    const { ground } = this;
    const isRecorded = detail !== 'none';
    if (action.kind === 'run-until') {
      const untilMicros = EPOCH_MICROS + action.elapsedMicros;
      const skipper = new TickSkipper(ground.shown.server, action.isLeap);
      if (isRecorded) this.runAndRecordUntil(untilMicros, skipper, detail === 'full');
      else this.runUntil(untilMicros, skipper);
    } else if (action.kind === 'network') {
      this.network!.make(action.move);
    } else if (action.kind === 'connection') {
      ground.changeConnection(action.client, action.change);
    } else if (action.kind === 'ziplist') {
      const value = ground.shown.server.keyspace.databases[action.db]?.keys.peek(action.key)?.value;
      if (value) showZiplist(value, action.isShown);
    } else if (action.kind === 'command') {
      const { argv, client = 1 } = action;
      ground.command(client, argv, (run) => {
        if (!isRecorded) return ground.shown.recorder.skim(run);
        // Of a command that was redirected, only the last attempt is worth a step.
        this.steps = [];
        this.record({ framesPerView: FRAMES_PER_VIEW, talliesEvictions: true }, () => {
          run();
          return { kind: 'command', client, argv };
        });
      });
    } else {
      const { run, finish } = this.startWorkload(action, isRecorded);
      while (run.done < run.total) run.step();
      finish();
    }
  }

  /** The caller steps the run as far as it likes, and must finish it before any other action. */
  startWorkload(workload: Workload, isRecorded: boolean): { run: WorkloadRun; finish: () => void } {
    const { ground } = this;
    this.deliveries = [];
    this.steps = [];
    const endStep = this.beginStep({ framesPerView: isRecorded ? FRAMES_PER_WORKLOAD_VIEW : 0 });
    const client = ground.connectWorkload();
    const skipper = new TickSkipper(ground.shown.server, (workload.gapMs ?? 0) * 1000 >= LEAP_MICROS);
    const run = new WorkloadRun(workload, {
      random: this.lone.workloadRandom,
      request: (argv) => client.request(argv),
      wait: (ms) => this.runUntil(ground.nowMicros + Math.round(ms * 1000), skipper),
    });
    const finish = (): void => {
      client.close();
      endStep({ kind: 'workload', workload: run.performed, ...run.result });
    };
    return { run, finish };
  }

  private runUntil(untilMicros: number, skipper: TickSkipper): void {
    const { ground } = this;
    while (ground.reachNextTurn(untilMicros, skipper)) ground.takeTurn();
  }

  private runAndRecordUntil(untilMicros: number, skipper: TickSkipper, showsIdleRounds: boolean): void {
    const { ground } = this;
    const options = { framesPerView: FRAMES_PER_VIEW, talliesEvictions: true, showsIdleRounds };
    while (this.steps.length < STEPS_PER_ADVANCE && ground.reachNextTurn(untilMicros, skipper)) {
      this.record(options, () =>
        ground.takeTurn() ? { kind: 'cron', isFromNetwork: true } : { kind: 'cron' },
      );
    }
    this.record({ framesPerView: 0 }, () => {
      this.runUntil(untilMicros, skipper);
      return { kind: 'cron' };
    });
  }

  private record(options: RecordingOptions, act: () => Cause): void {
    const endStep = this.beginStep(options);
    endStep(act());
  }

  /** Returns the way to end the step. Cron gets one only when it did something. */
  private beginStep(options: RecordingOptions): (cause: Cause) => void {
    const atMicros = this.elapsedMicros;
    const { recorder } = this.ground.shown;
    recorder.begin(options);
    return (cause) => {
      const durationMicros = this.elapsedMicros - atMicros;
      const recording = recorder.finish();
      if (cause.kind !== 'cron' || recording.frames.length + recording.omitted.length > 0) {
        this.steps.push({ cause, atMicros, durationMicros, ...recording });
      }
    };
  }
}
