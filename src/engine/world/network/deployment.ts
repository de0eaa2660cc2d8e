import type { Server } from '../../server/server';
import { EPOCH_MICROS } from '../clock';
import { DIRECTIVES, type LoneNode } from '../lone-node';
import type { SiteNode } from '../site/node';
import { MOST_NODES, Site, type SiteMilestone } from '../site/site';
import { Ledger } from './ledger';
import { isMinor } from './minor';
import type { EventPicture, NetworkPicture, NodePicture, PartName, Role } from './picture';
import { PORTRAITS } from './portraits';
import { isClustered } from './presets';
import { Traffic } from './traffic';
import { Writer } from './writer';

const EVENTS_PICTURED = 300;
const LOG_LINES_PICTURED = 30;

/** The nodes of a world, with all that is kept about them for the Network view. A preset begins a new one. */
export class Deployment {
  readonly site: Site;
  readonly writer: Writer;
  private readonly traffic: Traffic;
  /** So that a node that is down keeps the role that it had. */
  private readonly latestServers = new Map<SiteNode, Server>();

  constructor(
    seed: number,
    nowMicros: number,
    readonly ledger = new Ledger(),
  ) {
    const site = (this.site = new Site({ seed }));
    site.agenda.nowMicros = nowMicros;
    site.commonDirectives = DIRECTIVES;
    site.onProcess.push((node, server) => this.latestServers.set(node, server));
    ledger.nodeAt = (address) => site.nodes.findIndex(({ ip }) => address.startsWith(`${ip}:`)) + 1;
    this.traffic = new Traffic(site);
    this.writer = new Writer(site, ledger);
  }

  /** Makes a node that has been running on its own the first. The ledger must be watching it already. */
  adopt({ clock, shown }: LoneNode): void {
    this.site.addIdleNode([], clock).adopt(shown.server);
  }

  /** Enough to tell a replay that has gone another way, without saving the data of every node. */
  get digest(): string {
    const { nodes, milestoneCount } = this.site;
    const keyCounts = nodes.map(({ process }) => (process === null ? '-' : keyCountOf(process.server)));
    return ` ${milestoneCount} ${keyCounts.join()}`;
  }

  roleOf(node: SiteNode): Role {
    if (node.isSentinel) return 'sentinel';
    return this.latestServers.get(node)?.keyspace.followsMaster ? 'replica' : 'master';
  }

  events(isWanted: (milestone: SiteMilestone) => boolean): EventPicture[] {
    return this.site.milestones.filter(isWanted).map(({ node, atMicros, ...milestone }) => ({
      ...milestone,
      isMinor: isMinor(milestone),
      node: node + 1,
      atMs: atMicros / 1000,
    }));
  }

  picture(): NetworkPicture {
    const { site, traffic } = this;
    return {
      elapsedMs: (site.nowMicros - EPOCH_MICROS) / 1000,
      mostNodes: MOST_NODES,
      nodes: site.nodes.map((node) => this.pictureOf(node)),
      links: traffic.links(),
      messages: traffic.messages(),
      convoys: traffic.convoys(),
      events: this.events(({ index }) => index >= site.milestoneCount - EVENTS_PICTURED),
      ledger: this.ledger.picture((number) => site.nodes[number - 1].process !== null),
      writer: this.writer.picture(),
    };
  }

  private pictureOf(node: SiteNode): NodePicture {
    const { address, state, machine, startupError, directives, process } = node;
    return {
      number: node.id + 1,
      address,
      state,
      role: this.roleOf(node),
      isClustered: isClustered(node),
      side: machine.side,
      delayMs: machine.delayMicros / 1000,
      startupError,
      directives,
      log: node.log.slice(-LOG_LINES_PICTURED),
      ...(process === null ? { keyCount: 0, details: {} } : portraitOf(process.server)),
    };
  }
}

function keyCountOf({ keyspace }: Server): number {
  return keyspace.databases.reduce((sum, db) => sum + db.keys.size, 0);
}

function portraitOf(server: Server): Pick<NodePicture, 'keyCount' | 'details'> {
  const picture: Pick<NodePicture, 'keyCount' | 'details'> = { keyCount: keyCountOf(server), details: {} };
  const { nanos } = server.host.work;
  for (const [name, portray] of Object.entries(PORTRAITS)) {
    const { detail, ...fields } = portray(server) ?? {};
    if (detail !== undefined) picture.details[name as PartName] = detail;
    for (const [field, value] of Object.entries(fields))
      if (value !== undefined) Object.assign(picture, { [field]: value });
  }
  server.host.work.nanos = nanos;
  return picture;
}

/** What a world that has no network yet would look like as one. */
export function pictureOfLoneNode({ clock, shown: { server } }: LoneNode): NetworkPicture {
  const empty = new Deployment(0, clock.nowMicros);
  empty.site.addIdleNode();
  const picture = empty.picture();
  return { ...picture, nodes: [{ ...picture.nodes[0], state: 'up', ...portraitOf(server) }] };
}
