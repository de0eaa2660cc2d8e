import type { Bytes } from '../../base/bytes';
import type { Host } from '../../base/host';
import type { Milestone } from '../../base/milestone';
import { Random } from '../../base/random';
import { isErrorReply, type Reply } from '../../protocol/reply';
import { checkLoadedFor, createRedis } from '../../redis';
import type { Client } from '../../server/client';
import { StartupError } from '../../server/config/config';
import { DECLARATIONS, userDirectives } from '../../server/config/file/declarations';
import { rewriteFile } from '../../server/config/file/rewrite-file';
import type { Directive } from '../../server/feature';
import type { Server } from '../../server/server';
import { VirtualClock } from '../clock';
import { type DiskClock, SimulatedDisk } from '../disk/simulated-disk';
import type { Machine } from './machine';
import { Process } from './process';
import { rewriteDirectives } from './rewrite-directives';
import type { Site } from './site';

/** `down` is a machine without the process, which refuses connections. One that is `off` says nothing. */
export type NodeState = 'up' | 'paused' | 'down' | 'off';

const REDIS_PORT = 6379;
const SENTINEL_PORT = 26379;
const LOG_LINES_KEPT = 200;
const LOCAL_CALLER = '127.0.0.1:49999';

/** One machine's Redis or Sentinel, through all the lives of its process. */
export class SiteNode {
  /** Null while it is down or off. */
  process: Process | null = null;
  /** Its redis.conf, if its directives came from one. */
  configFile: Bytes | null = null;
  /** Why the latest start failed. */
  startupError: string | null = null;
  /** The latest lines of its standard output. */
  readonly log: Bytes[] = [];
  /** Counts those that have left `log` too. */
  linesLogged = 0;
  disk: SimulatedDisk;
  private caller: { client: Client; replies: Reply[] } | null = null;

  constructor(
    private readonly site: Site,
    /** From 0, in the order in which nodes were added. */
    readonly id: number,
    readonly machine: Machine,
    public directives: readonly Directive[],
    /** Its own time, which its work puts ahead of the site's. */
    readonly clock = new VirtualClock(),
  ) {
    this.disk = new SimulatedDisk(this.diskClock);
  }

  get ip(): Bytes {
    return this.machine.ip;
  }

  get port(): number {
    const given = this.directives.findLast(([name]) => name.toLowerCase() === 'port')?.[1];
    return (
      this.process?.server.settings.port ?? (Number(given) || (this.isSentinel ? SENTINEL_PORT : REDIS_PORT))
    );
  }

  get address(): string {
    return `${this.ip}:${this.port}`;
  }

  get isSentinel(): boolean {
    return this.directives.some(([name]) => name.toLowerCase() === 'sentinel');
  }

  get state(): NodeState {
    if (this.process === null) return this.machine.hasPower ? 'down' : 'off';
    return this.process.isPaused ? 'paused' : 'up';
  }

  /** Of the present process. Throws if there is none. */
  get server(): Server {
    if (this.process === null) throw new Error(`${this.address} is ${this.state}`);
    return this.process.server;
  }

  /** Starts a new process, killing the old one if need be. False if it refused to start: see `startupError`. */
  restart(directives = this.directives): boolean {
    const { site, clock, machine } = this;
    this.kill();
    this.directives = directives;
    machine.hasPower = true;
    site.wires.retry();
    clock.resetTo(site.nowMicros);
    const process = new Process(machine, clock, site.wires);
    const host: Host = {
      nowMicros: () => clock.nowMicros,
      random: new Random(site.random.below(2 ** 31)),
      work: clock.work,
      capacityBytes: site.capacityBytes,
      disk: this.disk,
      ...this.servicesFor(process),
    };
    const port: Directive[] = this.isSentinel ? [['port', String(SENTINEL_PORT)]] : [];
    try {
      createRedis(host, {
        directives: [...site.commonDirectives, ...port, ...directives],
        isSentinel: this.isSentinel,
        ownFeatures: [DECLARATIONS],
        beforeStart: (server) => this.run(process, server),
      });
    } catch (error) {
      if (!(error instanceof StartupError)) throw error;
      process.closeSockets('abort', site.nowMicros);
      this.process = null;
      this.failToStart(error.message);
      return false;
    }
    this.startupError = null;
    this.announce('started');
    return true;
  }

  failToStart(message: Bytes): void {
    this.machine.hasPower = true;
    this.startupError = message;
    this.announce('start-failed', { message });
  }

  /** Makes a server that has been running on this node's clock its process. */
  adopt(server: Server): void {
    const process = new Process(this.machine, this.clock, this.site.wires);
    if (server.host.disk instanceof SimulatedDisk) this.disk = server.host.disk;
    this.disk.clock = this.diskClock;
    Object.assign(server.host, this.servicesFor(process));
    this.run(process, server);
  }

  /** Sends SHUTDOWN. The process may refuse, or take its time. */
  shutdown(): void {
    const { process } = this;
    process?.hear(null, () => this.execute(['SHUTDOWN']));
    this.site.runUntil(this.site.nowMicros);
  }

  /** `kill -9`: what it has written to files is safe, and what is underway on its links is not. */
  kill(): void {
    if (this.stop('abort')) this.announce('killed');
  }

  /** `tear` is the share of the oldest unsynced write that the disk keeps all the same. */
  cutPower(tear = 0): void {
    if (!this.machine.hasPower) return;
    this.stop('vanish');
    this.disk.powerCut(tear);
    this.machine.hasPower = false;
    this.announce('power-cut');
  }

  pause(): void {
    if (this.state !== 'up') return;
    this.process!.isPaused = true;
    this.announce('paused');
  }

  resume(): void {
    if (this.state !== 'paused') return;
    this.process!.isPaused = false;
    this.announce('resumed');
  }

  /** Runs a command as from a shell on the machine, and the whole site until it is answered. Errors are replies. */
  call(...argv: Bytes[]): Reply {
    checkLoadedFor(this.server, argv);
    let replies: Reply[] = [];
    this.process!.hear(null, () => (replies = this.execute(argv)));
    this.site.waitFor(() => replies.length > 0 || this.process === null, `${argv[0]} on ${this.address}`);
    return replies[0] ?? null;
  }

  /** The same, but throws an error reply. */
  must(...argv: Bytes[]): Reply {
    const reply = this.call(...argv);
    if (isErrorReply(reply)) throw new Error(`${argv.join(' ')} on ${this.address}: ${reply.text}`);
    return reply;
  }

  /** Closes the connection that `call` keeps. */
  hangUp(): void {
    if (this.caller !== null) this.server.disconnect(this.caller.client);
  }

  /** Lets the process do `work`, by default one round of its loop, at the site's present time. */
  takeTurn(work = (process: Process): void => process.takeTurn()): void {
    const process = this.process!;
    this.clock.moveTo(this.site.nowMicros);
    work(process);
    if (process.exitStatus === null) return;
    // A server that fails must not send the replies that it had ready.
    this.stop(process.exitStatus === 0 ? 'end' : 'abort');
    this.announce('exited', { status: process.exitStatus });
  }

  private get diskClock(): DiskClock {
    const { clock, site } = this;
    return {
      nowMicros: () => Math.max(clock.nowMicros, site.nowMicros),
      work: clock.work,
      at: (dueMicros, run) => this.server.timers.at(dueMicros, run),
    };
  }

  private execute(argv: Bytes[]): Reply[] {
    if (this.caller === null || this.caller.client.isClosed) {
      const send = (reply: Reply): number => caller.replies.push(reply);
      const client = this.server.connect({ address: LOCAL_CALLER, send, close: () => undefined });
      const caller = (this.caller = { client, replies: [] as Reply[] });
    }
    const replies = (this.caller.replies = []);
    this.server.execute(this.caller.client, argv);
    return replies;
  }

  private run(process: Process, server: Server): void {
    process.server = server;
    this.process = process;
    process.openMainPort();
    for (const watch of this.site.onProcess) watch(this, server);
  }

  private servicesFor(
    process: Process,
  ): Pick<Host, 'network' | 'log' | 'exit' | 'announce' | 'rewriteConfig'> {
    return {
      network: process.network,
      log: (line) => {
        this.linesLogged++;
        if (this.log.push(line) > LOG_LINES_KEPT) this.log.shift();
      },
      exit: (status) => (process.exitStatus = status),
      announce: (milestone) => this.site.announce(this, milestone),
      rewriteConfig: () => this.rewriteConfig(process.server),
    };
  }

  private rewriteConfig(server: Server): void {
    const { directives, configFile, site } = this;
    if (configFile !== null)
      this.configFile = rewriteFile(configFile, [...site.commonDirectives, ...directives], server);
    const others = directives.filter(([name]) => name.toLowerCase() !== 'user');
    this.directives = [
      ...rewriteDirectives(others, site.commonDirectives, server.config),
      ...userDirectives(server),
    ];
  }

  private stop(how: Parameters<Process['closeSockets']>[0]): boolean {
    const { process, site, clock } = this;
    if (process === null) return false;
    process.closeSockets(how, how === 'end' ? clock.nowMicros : site.nowMicros);
    this.process = this.caller = null;
    return true;
  }

  private announce(kind: string, details: Milestone['details'] = {}): void {
    this.site.announce(this, { source: 'process', kind, details });
  }
}
