import type { Bytes } from '../../base/bytes';
import type { Protocol, Reply } from '../../protocol/reply';
import type { Client } from '../../server/client';
import type { Server } from '../../server/server';
import type { SiteNode } from '../site/node';
import type { Site } from '../site/site';
import type { Routing } from './move';
import { findMaster, type Redirect, redirectIn } from './routing';

const MOST_REDIRECTS = 16;
/** A command such as MIGRATE holds its process until another node answers. The console waits this long with it. */
const PATIENCE_MS = 60_000;

export interface Screen {
  /** Where its connections come from. */
  readonly address: string;
  reply(reply: Reply, protocol: Protocol): void;
  /** What redis-cli itself would print. */
  remark(text: Bytes): void;
  /** Wraps each attempt at a command, as one may go to several nodes in turn. */
  attempt(node: SiteNode, run: () => void): void;
}

/** redis-cli in a shell on the machine of the node that it talks to, so that no partition comes between them. */
export class NodeConsole {
  routing: Routing = 'direct';
  /** The latest one, which may be closed. */
  connection: { server: Server; client: Client } | null = null;
  private follows = false;
  private redirect: Redirect | null = null;
  private isAsking = false;
  private awaitsReply = false;

  constructor(
    private readonly site: Site,
    public node: SiteNode,
    private readonly screen: Screen,
  ) {}

  get isConnected(): boolean {
    return this.connection?.client.isClosed === false && this.connection.server === this.node.process?.server;
  }

  /** Whether its command waits for a process that is paused. */
  get isStalled(): boolean {
    return this.awaitsReply && this.node.state === 'paused';
  }

  /** To be called after time has passed, or something has happened to the nodes. */
  noticeHangUp(): void {
    if (!this.awaitsReply || this.isConnected) return;
    this.awaitsReply = false;
    this.screen.remark('Error: Server closed the connection');
  }

  /** Drops the connection that it had. */
  connectTo(node: SiteNode): void {
    this.hangUp();
    this.node = node;
    const server = node.process?.server;
    if (server === undefined) return;
    const client = server.connect({
      address: this.screen.address,
      send: (reply, protocol) => this.receive(reply, protocol),
      close: () => undefined,
    });
    this.connection = { server, client };
  }

  /** Goes on with a connection from before there was a network. */
  takeOver(server: Server, client: Client): void {
    this.connection = { server, client };
    client.peer.send = (reply, protocol) => this.receive(reply, protocol);
    this.awaitsReply = client.isWaiting;
  }

  hangUp(): void {
    if (this.isConnected) this.connection!.server.disconnect(this.connection!.client);
    this.connection = null;
    this.awaitsReply = false;
  }

  run(argv: Bytes[]): void {
    const { site, screen } = this;
    if (this.routing === 'sentinel' && !this.moveToMaster()) return;
    for (let redirects = 0; ; redirects++) {
      this.follows = this.routing === 'cluster' && redirects < MOST_REDIRECTS;
      screen.attempt(this.node, () => this.send(argv));
      const { redirect } = this;
      this.follows = false;
      this.redirect = null;
      if (redirect === null) return;
      screen.remark(`-> Redirected to slot [${redirect.slot}] located at ${redirect.address}`);
      const target = site.nodeAt(redirect.address);
      if (target === undefined) return this.failToConnect(redirect.address, 'off');
      this.connectTo(target);
      this.isAsking = redirect.isAsk && this.isConnected;
      if (this.isAsking) this.send(['ASKING']);
    }
  }

  private receive(reply: Reply, protocol: Protocol): void {
    this.awaitsReply = false;
    if (this.isAsking) this.isAsking = false;
    else if (!this.follows || (this.redirect = redirectIn(reply)) === null)
      this.screen.reply(reply, protocol);
  }

  private send(argv: Bytes[]): void {
    const { site, node } = this;
    site.runUntil(node.clock.nowMicros);
    const { process } = node;
    if (process === null) return this.failToConnect(node.address, node.state);
    if (!this.isConnected) this.connectTo(node);
    const { server, client } = this.connection!;
    this.awaitsReply = argv[0].toLowerCase() !== 'shutdown';
    const execute = (): void => server.execute(client, argv);
    if (process.isPaused || process.isWaitingOnLink) return process.hear(null, execute);
    node.takeTurn(() => {
      execute();
      process.finishTurn();
    });
    if (process.isWaitingOnLink) site.run(PATIENCE_MS, () => !process.isWaitingOnLink);
    site.runUntil(node.clock.nowMicros);
  }

  private moveToMaster(): boolean {
    const { site, screen } = this;
    const answers: (string | null)[] = [];
    findMaster(site, (address) => answers.push(address));
    site.waitFor(() => answers.length > 0);
    const master = site.nodeAt(answers[0] ?? '');
    if (master === undefined) screen.remark('Could not learn the master from any Sentinel');
    else if (master !== this.node) {
      screen.remark(`-> Sentinel names ${master.address} as the master`);
      this.connectTo(master);
    }
    return master !== undefined;
  }

  private failToConnect(address: string, state: SiteNode['state']): void {
    const reason = state === 'off' ? 'Connection timed out' : 'Connection refused';
    this.screen.remark(`Could not connect to Redis at ${address}: ${reason}`);
  }
}
