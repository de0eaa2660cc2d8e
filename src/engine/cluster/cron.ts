import { BusLink, type BusListener } from './bus/link';
import { sendHeartbeat } from './bus/send';
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';
import { saveOrExit } from './nodes-file';
import { advanceElection } from './rules/election';
import { silenceOf, suspectIfSilent } from './rules/failure';
import { abandonLateManualFailover } from './rules/manual-failover';
import { hasHandshakeExpired, removeNode } from './rules/membership';
import { adoptOrphanedMaster } from './rules/replica-migration';
import { updateState } from './rules/state';

const PERIOD_MS = 100;
const TICKS_PER_RANDOM_PING = 10;
const RANDOM_PING_DRAWS = 5;

/** The cluster's housekeeping, ten times a second (`clusterCron`). */
export class ClusterCron {
  private ticks = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly bus: BusListener,
  ) {}

  serverTick(): void {
    const { cron } = this.cluster.server;
    if (cron.ticks % Math.max(Math.floor(PERIOD_MS / cron.periodMs), 1) === 0) this.tick();
  }

  /** `clusterBeforeSleep` */
  beforeSleep(): void {
    const { cluster } = this;
    const { due } = cluster;
    // A manual failover waits for the replication stream, which any turn of the loop may have completed.
    due.failover ||= cluster.manualFailover !== null;
    while (due.failover) {
      due.failover = false;
      advanceElection(cluster);
    }
    if (due.state) updateState(cluster);
    if (due.save) saveOrExit(cluster);
  }

  private tick(): void {
    const { cluster } = this;
    for (const node of cluster.nodes.values()) this.keepLinked(node);
    if (++this.ticks % TICKS_PER_RANDOM_PING === 0) this.pingSomeone();
    for (const node of cluster.peers) this.watch(node);

    abandonLateManualFailover(cluster);
    if (cluster.myself.isReplica) {
      advanceElection(cluster);
      adoptOrphanedMaster(cluster);
    }
    if (cluster.due.state || !cluster.isUp) updateState(cluster);
  }

  private keepLinked(node: ClusterNode): void {
    const { cluster } = this;
    if (node === cluster.myself || node.hasLostAddress) return;
    if (hasHandshakeExpired(cluster, node)) return removeNode(cluster, node);
    this.closeIfOverfull(node.link);
    this.closeIfOverfull(node.inboundLink);
    if (node.link !== null) return;
    const { ip, busPort } = node.address;
    node.link = new BusLink(this.bus, false, cluster.now, (link) => cluster.network.dial(ip, busPort, link));
    node.link.node = node;
  }

  private closeIfOverfull(link: BusLink | null): void {
    const limit = this.cluster.server.settings['cluster-link-sendbuf-limit'];
    if (link === null || limit === 0 || link.unsentBytes <= limit) return;
    link.close();
    this.cluster.overflowedLinks++;
  }

  /** Of five nodes drawn at random, the one whose last PONG is oldest. */
  private pingSomeone(): void {
    const { cluster } = this;
    const nodes = [...cluster.nodes.values()];
    const draw = (): ClusterNode => nodes[cluster.server.host.random.below(nodes.length)];
    const [stalest] = Array.from({ length: RANDOM_PING_DRAWS }, draw)
      .filter((node) => node.link !== null && node.pingSentAt === 0 && !node.isInHandshake)
      .sort((a, b) => a.pongReceivedAt - b.pongReceivedAt);
    if (stalest !== undefined) sendHeartbeat(cluster, stalest.link, 'ping');
  }

  private watch(node: ClusterNode): void {
    const { cluster } = this;
    const { now, nodeTimeout } = cluster;
    if (node.hasLostAddress) return;
    // The fault may be the connection's, so a new one is tried before the node is blamed.
    const isLinkOld = node.link !== null && now - node.link.createdAt > nodeTimeout;
    if (isLinkOld && silenceOf(cluster, node) > nodeTimeout / 2) node.link!.close();

    const isPingDue = node.pingSentAt === 0 && now - node.pongReceivedAt > nodeTimeout / 2;
    if (isPingDue || cluster.manualFailover?.replica === node) sendHeartbeat(cluster, node.link, 'ping');
    suspectIfSilent(cluster, node);
  }
}
