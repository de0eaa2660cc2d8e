import { type Bytes, bytesFromText } from '../../base/bytes';
import { Random } from '../../base/random';
import { errorReply, type Reply, status } from '../../protocol/reply';
import type { Server } from '../../server/server';
import { type ClientState, stateOfClient } from '../client-state';
import type { SimulatedDisk } from '../disk/simulated-disk';
import { addressOfConsole, type Ground, WORKLOAD_CLIENT, type WorkloadClient } from '../ground';
import { LoneNode } from '../lone-node';
import { ObservedNode } from '../observed-node';
import type { SiteNode } from '../site/node';
import type { TickSkipper } from '../tick-skipper';
import { carryOut } from './carry-out';
import { restartFrom } from './config-files';
import { NodeConsole, type Screen } from './console';
import { Deployment } from './deployment';
import type { Ledger } from './ledger';
import type { NetworkMove, Preset, Routing } from './move';
import type { NetworkStatus } from './picture';
import { isClustered, setUp } from './presets';

const USUAL_TICK_MICROS = 100_000;
/** Nodes that talk to each other have no idle ticks to skip. */
const LONGEST_ADVANCE_MS = 600_000;

/** A world's nodes once there is a network between them, with the consoles and the views that are on them. */
export class WorldNetwork implements Ground {
  deployment: Deployment;
  private readonly random: Random;
  private readonly consoles = new Map<number, NodeConsole>();
  private readonly observed = new WeakMap<Server, ObservedNode>();
  /** What the views show of a node that is down: nothing in memory. */
  private readonly blank: LoneNode;
  private pinned: SiteNode | null = null;
  private lastUsed: SiteNode;
  private around = (run: () => void): void => run();

  /** `ledger` has watched the lone node from its start. */
  constructor(
    private readonly lone: LoneNode,
    ledger: Ledger,
  ) {
    this.random = new Random(lone.options.seed + 1);
    this.blank = new LoneNode(lone.options, () => undefined);
    this.deployment = new Deployment(this.random.below(2 ** 31), lone.nowMicros, ledger);
    this.deployment.adopt(lone);
    this.watchNewProcesses();
    this.observed.set(lone.shown.server, lone.shown);
    this.lastUsed = this.nodes[0];
    for (const [number, client] of lone.clients) this.console(number).takeOver(lone.shown.server, client);
  }

  get nodes(): SiteNode[] {
    return this.deployment.site.nodes;
  }

  get nowMicros(): number {
    return this.deployment.site.nowMicros;
  }

  get shown(): ObservedNode {
    const { process } = this.shownNode;
    return process === null ? this.blank.shown : this.observed.get(process.server)!;
  }

  get disk(): SimulatedDisk {
    return this.shownNode.disk;
  }

  get shownNode(): SiteNode {
    return this.pinned ?? this.lastUsed;
  }

  /** Whose data stands for the world's where only one node's can be kept: the first master that is running. */
  get chiefServer(): Server | undefined {
    return this.nodes.find((node) => node.process !== null && this.deployment.roleOf(node) === 'master')
      ?.server;
  }

  get nextTickMicros(): number {
    const { state, process } = this.shownNode;
    return state === 'up' ? process!.server.cron.nextTickMicros : this.nowMicros + USUAL_TICK_MICROS;
  }

  /** Null if time can be skipped, as it can for a node on its own. */
  get longestAdvanceMs(): number | null {
    return this.deployment.site.isQuiet ? null : LONGEST_ADVANCE_MS;
  }

  status(): NetworkStatus {
    return {
      nodes: this.nodes.map((node) => ({
        address: node.address,
        state: node.state,
        role: this.deployment.roleOf(node),
        isClustered: isClustered(node),
      })),
      shown: this.shownNode.id + 1,
      isPinned: this.pinned !== null,
    };
  }

  make(move: NetworkMove): void {
    if (move.kind === 'preset') this.startPreset(move);
    else if (move.kind === 'attach') this.attach(move.client, this.nodes[move.node - 1], move.routing);
    else if (move.kind === 'show') this.pinned = move.node === null ? null : this.nodes[move.node - 1];
    else if (move.kind === 'restart-from')
      this.restartFrom(move.file, this.nodes[move.node - 1], move.client);
    else carryOut(this.deployment, move);
    this.catchUp();
  }

  command(client: number, argv: Bytes[], around: (run: () => void) => void): void {
    this.around = around;
    this.console(client).run(argv);
    this.catchUp();
  }

  changeConnection(client: number, change: 'open' | 'close'): void {
    const console = this.console(client);
    if (change === 'open') return console.connectTo(console.node);
    console.hangUp();
    this.consoles.delete(client);
  }

  selectedDatabase(client: number): number {
    const console = this.consoles.get(client);
    return console?.isConnected ? console.connection!.client.db.id : 0;
  }

  clientStates(): ClientState[] {
    return [...this.consoles].map(([number, { node, routing, isConnected, isStalled, connection }]) => {
      const { server, client } = isConnected
        ? connection!
        : { server: this.blank.shown.server, client: this.blank.client(1) };
      const { inspector } = isConnected ? this.observed.get(server)! : this.blank.shown;
      const state = inspector.unseen(() => stateOfClient(server, number, client));
      const address =
        node.process === null ? 'not connected' : this.nodes.length > 1 ? node.address : undefined;
      return { ...state, isConnected, isStalled, address, node: node.id + 1, routing };
    });
  }

  connectWorkload(): WorkloadClient {
    let latest: Reply = null;
    const { node, routing } = this.console(1);
    const console = new NodeConsole(this.deployment.site, node, {
      address: addressOfConsole(WORKLOAD_CLIENT),
      reply: (reply) => (latest = reply),
      remark: (text) => (latest = errorReply(text)),
      attempt: (_node, run) => run(),
    });
    console.routing = routing;
    const db = this.selectedDatabase(1);
    if (db !== 0) console.run(['SELECT', String(db)]);
    return {
      request: (argv) => {
        console.run(argv);
        return latest;
      },
      close: () => console.hangUp(),
    };
  }

  /** Runs the other nodes meanwhile, as only the turns of the one that is shown are recorded. */
  reachNextTurn(untilMicros: number, skipper: TickSkipper): boolean {
    const { site } = this.deployment;
    const node = this.shownNode;
    if (site.isQuiet && node.state === 'up') skipper.skipTowards(untilMicros);
    const hasTurn = site.runUntilTurnOf(node, untilMicros);
    this.catchUp();
    return hasTurn;
  }

  takeTurn(): boolean {
    const { hasArrivals } = this.shownNode.process!;
    this.deployment.site.step();
    return hasArrivals;
  }

  /** So that a look at an idle node sees the present, and a console does not wait for a node that has gone. */
  private catchUp(): void {
    for (const { clock } of this.nodes) clock.moveTo(this.nowMicros);
    for (const console of this.consoles.values()) console.noticeHangUp();
  }

  private watchNewProcesses(): void {
    const { site, ledger } = this.deployment;
    site.onProcess.push((node, server) => {
      ledger.watch(node.id + 1, server);
      this.observed.set(server, new ObservedNode(server, this.lone.options.probed));
    });
  }

  /** A plain node that is alone becomes the master, data and all. Any other nodes make way for new ones. */
  private startPreset(preset: Preset): void {
    const [first] = this.nodes;
    const isPlain = first.state === 'up' && this.deployment.roleOf(first) === 'master' && !isClustered(first);
    const isKept =
      this.nodes.length === 1 && isPlain && preset.name !== 'cluster' && !preset.directives?.length;
    const numbers = [...this.consoles.keys()];
    if (isKept) this.deployment.site.heal();
    else {
      this.deployment = new Deployment(this.random.below(2 ** 31), this.nowMicros);
      this.watchNewProcesses();
      this.consoles.clear();
    }
    setUp(this.deployment.site, preset);
    this.pinned = null;
    if (!isKept)
      for (const number of numbers)
        this.attach(number, this.nodes[0], preset.name === 'cluster' ? 'cluster' : 'direct');
    this.lastUsed = this.nodes[0];
  }

  private restartFrom(file: string, node: SiteNode, client = 1): void {
    this.screenOf(client).remark(restartFrom(this.deployment.site, node, bytesFromText(file)));
  }

  private attach(client: number, node: SiteNode, routing?: Routing): void {
    const console = this.console(client);
    console.routing = routing ?? console.routing;
    console.connectTo(node);
    this.lastUsed = node;
  }

  /** A new console starts where the first one is. */
  private console(number: number): NodeConsole {
    let console = this.consoles.get(number);
    if (console === undefined) {
      const first = this.consoles.get(1);
      console = new NodeConsole(this.deployment.site, first?.node ?? this.nodes[0], this.screenOf(number));
      console.routing = first?.routing ?? 'direct';
      this.consoles.set(number, console);
    }
    return console;
  }

  private screenOf(client: number): Screen {
    const { deliver } = this.lone;
    return {
      address: addressOfConsole(client),
      reply: (reply, protocol) => deliver({ client, protocol, reply }),
      remark: (text) => deliver({ client, protocol: 2, reply: status(text), isRemark: true }),
      attempt: (node, run) => {
        this.lastUsed = node;
        this.around(run);
      },
    };
  }
}
