import { checkLimit } from '../base/limit-error';
import type { ViewName } from '../frames/frame';
import { checkLoadedFor, checkLoadedUntil } from '../redis';
import type { Server } from '../server/server';
import type { Action, Workload } from './action';
import { EPOCH_MICROS } from './clock';
import type { SimulatedDisk } from './disk/simulated-disk';
import type { KeyFilter, Inspector } from './inspect';
import { LabBench } from './lab';
import { needsNetwork, requireNetworking } from './network/loader';
import type { WorldNetwork } from './network/network';
import type { NetworkPicture } from './network/picture';
import type { Outcome, WorldStatus } from './outcome';
import { sampleDeadlines } from './probe/expiry-picture';
import { requireZiplist } from './probe/values/ziplist';
import type { Inspection, KeySummary, Query } from './query';
import { type LoggedAction, type RunUntil, Simulation, type WorldOptions } from './simulation';
import { LEAP_MICROS } from './tick-skipper';
import { checkWorkload, specialCommandsOf, WORKLOAD_LIMITS, type WorkloadRun } from './workload';

/** A seed and a log of actions, together with the simulation that they add up to. */
export class World {
  private simulation: Simulation;
  private readonly actions: LoggedAction[];
  private readonly benches = new Map<string, LabBench>();

  constructor(
    readonly options: WorldOptions,
    log: readonly LoggedAction[] = [],
  ) {
    this.actions = [...log];
    for (const action of log) if (action.kind === 'lab') this.bench(action.lab).note(action.move);
    this.simulation = this.rebuild();
  }

  get log(): readonly LoggedAction[] {
    return this.actions;
  }

  /** Of the node that is shown, for looking only. A change that is not an action is lost in the next replay. */
  get server(): Server {
    return this.simulation.ground.shown.server;
  }

  /** The same for its disk, which is there even while the node is down. Throws `NotLoaded`. */
  get disk(): SimulatedDisk {
    return this.simulation.ground.disk;
  }

  /** The same for all its nodes. Null while there is one, and nothing has happened to it. */
  get network(): WorldNetwork | null {
    return this.simulation.network;
  }

  private get inspector(): Inspector {
    return this.simulation.ground.shown.inspector;
  }

  /**
   * Throws a RangeError for an action past its limits, and `NotLoaded` for one that must wait.
   * If the engine itself throws, the action is dropped and the world is rebuilt from its log before the
   * exception is passed on.
   */
  perform(action: Action): Outcome {
    return this.redo(this.toLogged(action));
  }

  /** Yields before each turn and after the last. Resumed with false, it logs the workload as far as it has come. */
  *performGradually(workload: Workload): Generator<WorkloadRun, Outcome, boolean> {
    this.check(workload);
    // A run in turns cannot be tried again halfway, when it meets a save point. A network has all its code.
    if (this.network === null) checkLoadedUntil(this.server, Infinity);
    try {
      const { run, finish } = this.simulation.startWorkload(workload, true);
      while (yield run) run.step();
      finish();
      this.actions.push(run.performed);
    } catch (error) {
      this.simulation = this.rebuild();
      throw error;
    }
    const { deliveries, steps } = this.simulation;
    return { deliveries, steps, status: this.status() };
  }

  /** Performs an entry of another world's log. */
  redo(logged: LoggedAction): Outcome {
    this.apply(logged, logged.kind === 'run-until' && logged.request?.kind === 'tick' ? 'full' : 'usual');
    const { deliveries, steps } = this.simulation;
    return { deliveries, steps, status: this.status() };
  }

  /** The same, faster for making no frames. */
  replay(logged: LoggedAction): void {
    this.apply(logged, 'none');
  }

  inspect<View extends ViewName>(query: Query<View>): Inspection<View> {
    return { view: query.view, subject: query.subject, picture: this.inspector.picture(query) };
  }

  keys(db: number, filter: KeyFilter): KeySummary[] {
    return this.inspector.keys(db, filter);
  }

  /** Lets `read` walk the structures without moving the clock. It must only peek. */
  look<Result>(read: (server: Server) => Result): Result {
    return this.inspector.unseen(() => read(this.server));
  }

  /** Labs have nodes of their own, so they stand apart from the simulation. Throws `LabNotLoaded`. */
  bench(lab: string): LabBench {
    if (!this.benches.has(lab)) this.benches.set(lab, new LabBench(lab, this.options.seed));
    return this.benches.get(lab)!;
  }

  /** Throws `NotLoaded`. */
  networkPicture(): NetworkPicture {
    return this.network?.deployment.picture() ?? requireNetworking().pictureOfLoneNode(this.simulation.lone);
  }

  status(): WorldStatus {
    const { ground, elapsedMicros, network } = this.simulation;
    const { databases } = this.server.keyspace;
    const db = databases[ground.selectedDatabase(1)] ?? databases[0];
    const now = Math.floor(ground.nowMicros / 1000);
    const waits = sampleDeadlines(db).flatMap(({ at }) => (at >= now ? [at + 1 - now] : []));
    return {
      elapsedMs: elapsedMicros / 1000,
      db: db.id,
      keyCount: db.keys.size,
      msToNextExpiry: waits.length === 0 ? null : Math.min(...waits),
      clients: ground.clientStates(),
      network: network?.status(),
    };
  }

  private apply(logged: LoggedAction, detail: Parameters<Simulation['apply']>[1]): void {
    this.check(logged);
    if (logged.kind === 'lab') {
      if (detail === 'none') this.bench(logged.lab).note(logged.move);
      else this.bench(logged.lab).make(logged.move);
    }
    if (needsNetwork(logged) && this.simulation.openNetwork === null) this.simulation = this.rebuild(true);
    try {
      this.simulation.apply(logged, detail);
    } catch (error) {
      this.simulation = this.rebuild();
      throw error;
    }
    if (isClockRun(logged) && isClockRun(this.actions.at(-1))) this.actions.pop();
    this.actions.push(logged);
  }

  private check(logged: LoggedAction): void {
    if (logged.kind === 'fill' || logged.kind === 'traffic') {
      checkWorkload(logged);
      checkLimit('gapMs', logged.gapMs, 0, this.network?.longestAdvanceMs ?? Infinity);
    }
    if (logged.kind === 'command') checkLoadedFor(this.server, logged.argv);
    if (logged.kind === 'run-until') checkLoadedUntil(this.server, EPOCH_MICROS + logged.elapsedMicros);
    if (logged.kind === 'network')
      requireNetworking().checkMove(logged.move, this.network?.nodes.length ?? 1);
    if (logged.kind === 'ziplist') requireZiplist();
    if (logged.kind === 'fill')
      for (const argv of specialCommandsOf(logged)) checkLoadedFor(this.server, argv);
  }

  private toLogged(action: Action): LoggedAction {
    const { server } = this;
    const { elapsedMicros } = this.simulation;
    switch (action.kind) {
      case 'command':
        if (action.argv.length === 0) throw new RangeError('A command needs a name');
        return action;
      case 'tick':
        return {
          kind: 'run-until',
          elapsedMicros: Math.max(
            (this.network?.nextTickMicros ?? server.cron.nextTickMicros) - EPOCH_MICROS,
            elapsedMicros,
          ),
          isLeap: false,
          request: action,
        };
      case 'advance':
        checkLimit('ms', action.ms, 0, this.network?.longestAdvanceMs ?? WORKLOAD_LIMITS.ms);
        return {
          kind: 'run-until',
          elapsedMicros: elapsedMicros + Math.round(action.ms * 1000),
          isLeap: action.ms * 1000 >= LEAP_MICROS,
          request: action.isBackground && action.ms * 1000 < LEAP_MICROS ? null : action,
        };
      default:
        return action;
    }
  }

  private rebuild(expectsNetwork = this.actions.some(needsNetwork)): Simulation {
    const simulation = new Simulation(this.options, expectsNetwork);
    this.options.base?.(simulation);
    for (const action of this.actions) simulation.apply(action, 'none');
    return simulation;
  }
}

export function isClockRun(action: LoggedAction | undefined): action is RunUntil & { request: null } {
  return action?.kind === 'run-until' && action.request === null;
}
