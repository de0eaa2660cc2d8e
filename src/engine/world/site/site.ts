import { checkLimit } from '../../base/limit-error';
import type { Milestone } from '../../base/milestone';
import { Random } from '../../base/random';
import type { Directive } from '../../server/feature';
import type { Server } from '../../server/server';
import { EPOCH_MICROS, type VirtualClock } from '../clock';
import { Agenda } from './agenda';
import { SiteClient } from './client';
import { Machine } from './machine';
import { SiteNode } from './node';
import { type WireOptions, Wires } from './wires';

export const MOST_NODES = 16;
const MILESTONES_KEPT = 2000;
const PATIENCE_MS = 120_000;

export interface SiteOptions extends WireOptions {
  seed: number;
  /** For each node. */
  capacityBytes?: number;
}

export interface SiteMilestone extends Milestone {
  /** Counts all the site's milestones, from 0. */
  index: number;
  /** The id of the node that announced it. */
  node: number;
  /** Since the site began. */
  atMicros: number;
}

/** Several nodes and their clients, on one simulated network and clock. The same seed and calls give the same run. */
export class Site {
  readonly nodes: SiteNode[] = [];
  /** The latest ones, oldest first. */
  readonly milestones: SiteMilestone[] = [];
  readonly onMilestone: ((milestone: SiteMilestone) => void)[] = [];
  /** Called for each new process, before it reads its files. */
  readonly onProcess: ((node: SiteNode, server: Server) => void)[] = [];
  /** Read before each node's own. */
  commonDirectives: readonly Directive[] = [['enable-debug-command', 'yes']];
  readonly random: Random;
  /** Of each process that starts from now on. */
  capacityBytes: number;
  readonly agenda = new Agenda();
  readonly wires: Wires;
  /** Where clients run unless they are given a machine. */
  readonly clientMachine: Machine;
  private clientMachineCount = 0;
  private partitionCount = 0;

  constructor(options: SiteOptions) {
    this.random = new Random(options.seed);
    this.capacityBytes = options.capacityBytes ?? 256 * 2 ** 20;
    this.wires = new Wires(this.agenda, options);
    this.clientMachine = this.addClientMachine();
  }

  /** Unix time. */
  get nowMicros(): number {
    return this.agenda.nowMicros;
  }

  get elapsedMs(): number {
    return (this.nowMicros - EPOCH_MICROS) / 1000;
  }

  /** Whether there is one node, and nothing but its own timers can wake it. */
  get isQuiet(): boolean {
    const [{ process }, other] = this.nodes;
    const isAlone = other === undefined && this.agenda.nextDueMicros === Infinity;
    return (
      isAlone && (process === null || (process.sockets.size === 0 && !process.server.keyspace.followsMaster))
    );
  }

  get milestoneCount(): number {
    return (this.milestones.at(-1)?.index ?? -1) + 1;
  }

  /** Starts a node on a new machine: 10.0.0.1, 10.0.0.2… Any `sentinel` directive makes it a Sentinel. */
  addNode(directives: readonly Directive[] = []): SiteNode {
    const node = this.addIdleNode(directives);
    node.restart();
    return node;
  }

  /** The same without starting it. */
  addIdleNode(directives: readonly Directive[] = [], clock?: VirtualClock): SiteNode {
    const id = this.nodes.length;
    checkLimit('nodes', id + 1, 1, MOST_NODES);
    const node = new SiteNode(this, id, this.addMachine(`10.0.0.${id + 1}`), directives, clock);
    this.nodes.push(node);
    return node;
  }

  /** For clients that are to be partitioned or delayed apart from the others. */
  addClientMachine(): Machine {
    const count = this.clientMachineCount++;
    return this.addMachine(`10.0.${1 + Math.floor(count / 250)}.${1 + (count % 250)}`);
  }

  nodeAt(address: string): SiteNode | undefined {
    return this.nodes.find((node) => node.address === address);
  }

  connect(to: SiteNode | string, machine = this.clientMachine): SiteClient {
    return new SiteClient(this, machine, typeof to === 'string' ? to : to.address);
  }

  /** Cuts these off from all the rest, but not from each other. */
  partition(group: readonly (SiteNode | Machine)[]): void {
    const side = ++this.partitionCount;
    for (const member of group) machineOf(member).side = side;
    this.wires.retry();
  }

  /** Joins these to those that were never cut off. By default it ends every partition. */
  heal(group: Iterable<SiteNode | Machine> = this.wires.machines.values()): void {
    for (const member of group) machineOf(member).side = 0;
    this.wires.retry();
  }

  /** Each way, on top of the network's latency. */
  delay(member: SiteNode | Machine, ms: number): void {
    machineOf(member).delayMicros = Math.round(ms * 1000);
  }

  after(ms: number, run: () => void): void {
    this.agenda.at(this.nowMicros + Math.round(ms * 1000), run);
  }

  /** Lets time pass. With `isDone`, which is asked after every event, it stops early and says whether it did. */
  run(ms: number, isDone?: () => boolean): boolean {
    return this.runUntil(this.nowMicros + Math.round(ms * 1000), isDone);
  }

  runUntil(untilMicros: number, isDone?: () => boolean): boolean {
    while (!isDone?.()) {
      if (this.step(untilMicros)) continue;
      this.agenda.nowMicros = Math.max(this.nowMicros, untilMicros);
      return false;
    }
    return true;
  }

  /** Runs until `isDone`, and throws if that takes too long. */
  waitFor(isDone: () => boolean, what = 'a condition', patienceMs = PATIENCE_MS): void {
    if (!this.run(patienceMs, isDone)) throw new Error(`Waited ${patienceMs} ms in vain for ${what}`);
  }

  /** Makes the next thing happen, unless it is due after `untilMicros`. */
  step(untilMicros = Infinity): boolean {
    const next = this.reachNext(untilMicros);
    if (next !== null) this.give(next);
    return next !== null;
  }

  /** Stops just before this node's next turn and says so, or else at `untilMicros`. */
  runUntilTurnOf(node: SiteNode, untilMicros: number): boolean {
    for (let next = this.reachNext(untilMicros); next !== null; next = this.reachNext(untilMicros)) {
      if (next === node) return true;
      this.give(next);
    }
    this.agenda.nowMicros = Math.max(this.nowMicros, untilMicros);
    return false;
  }

  announce(node: SiteNode, milestone: Milestone): void {
    const atMicros = this.nowMicros - EPOCH_MICROS;
    const noted = { ...milestone, index: this.milestoneCount, node: node.id, atMicros };
    if (this.milestones.push(noted) > MILESTONES_KEPT) this.milestones.shift();
    for (const listener of this.onMilestone) listener(noted);
  }

  /** Moves the clock to whoever is next. What arrives goes before a node's turn. */
  private reachNext(untilMicros: number): SiteNode | Agenda | null {
    const { agenda } = this;
    let dueMicros = Math.max(agenda.nextDueMicros, agenda.nowMicros);
    let next: SiteNode | Agenda = agenda;
    for (const node of this.nodes) {
      const turnMicros = Math.max(node.process?.nextTurnMicros ?? Infinity, agenda.nowMicros);
      if (turnMicros < dueMicros) {
        dueMicros = turnMicros;
        next = node;
      }
    }
    if (dueMicros > untilMicros || dueMicros === Infinity) return null;
    agenda.nowMicros = dueMicros;
    return next;
  }

  private give(next: SiteNode | Agenda): void {
    if (next instanceof Agenda) next.runNext();
    else next.takeTurn();
  }

  private addMachine(ip: string): Machine {
    const machine = new Machine(ip);
    this.wires.machines.set(ip, machine);
    return machine;
  }
}

function machineOf(member: SiteNode | Machine): Machine {
  return member instanceof SiteNode ? member.machine : member;
}
