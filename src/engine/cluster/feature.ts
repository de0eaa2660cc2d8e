import type { Bytes } from '../base/bytes';
import type { ClusterMode } from '../server/cluster-mode';
import { StartupError } from '../server/config/config';
import type { Feature } from '../server/feature';
import type { Server } from '../server/server';
import { BusLink, type BusListener } from './bus/link';
import { receive } from './bus/receive';
import { send } from './bus/send';
import { BUS_PORT_OFFSET, Cluster, clusterOf, registerCluster } from './cluster';
import { ClusterCron } from './cron';
import { CANNOT_SAVE, loadNodesFile, saveNodesFile } from './nodes-file';
import { redirectBlockedClients, route, routeInScript } from './routing';
import { highestEpoch } from './rules/claims';
import { greet } from './rules/heartbeat';
import { reassignSlots, replicateFrom } from './rules/roles';

const HIGHEST_PORT = 65_535;

const ANNOUNCED_OPTIONS = [
  'cluster-announce-ip',
  'cluster-announce-port',
  'cluster-announce-bus-port',
  'cluster-announce-hostname',
  'cluster-replica-no-failover',
] as const;

/** It comes after persistence and replication. `cluster-enabled` cannot change, so only a new node has it. */
export const CLUSTER: Feature = {
  attach(server) {
    if (server.settings['cluster-enabled']) becomeClusterNode(server);
  },
  start(server) {
    const cluster = clusterOf(server);
    if (cluster === null) return;
    const { master } = cluster.myself;
    if (master === null) reconcileSlotsWithData(cluster);
    else replicateFrom(cluster, master);
  },
};

/** Before the data is loaded (`clusterInit`). */
function becomeClusterNode(server: Server): void {
  const { network } = server.host;
  if (network === undefined) throw new StartupError("'cluster-enabled yes': this node has no network");
  if (busPortOf(server) > HIGHEST_PORT) {
    throw new StartupError("'port': the cluster bus is 10,000 higher, so it must be 55535 or less");
  }
  const cluster = new Cluster(server, network);
  loadNodesFile(cluster);
  cluster.currentEpoch = highestEpoch(cluster);
  describeMyself(cluster);
  if (saveNodesFile(cluster) !== null) throw new StartupError(CANNOT_SAVE);

  const bus: BusListener = {
    connected: (link) => greet(cluster, link),
    received: (link, message) => receive(cluster, link, message),
  };
  network.listen(busPortOf(server), (socket) => new BusLink(bus, true, cluster.now, () => socket));
  attach(cluster, new ClusterCron(cluster, bus));
  // A replica keeps the dead keys in its file, and may go on from the offset that is saved there.
  server.keyspace.followsMaster = cluster.myself.master !== null;
}

function busPortOf({ settings }: Server): number {
  return settings['cluster-port'] || settings.port + BUS_PORT_OFFSET;
}

function describeMyself({ myself, server }: Cluster): void {
  const { settings } = server;
  myself.address = {
    ip: settings['cluster-announce-ip'] || myself.address.ip,
    port: settings['cluster-announce-port'] || settings.port,
    busPort: settings['cluster-announce-bus-port'] || busPortOf(server),
  };
  myself.hostname = settings['cluster-announce-hostname'];
  myself.neverFailsOver = settings['cluster-replica-no-failover'];
}

function attach(cluster: Cluster, cron: ClusterCron): void {
  const { server } = cluster;
  registerCluster(cluster);
  server.cluster = modeOf(cluster);
  cluster.db.keyListener = cluster.keys;
  server.hooks.cron.push(() => {
    redirectBlockedClients(cluster);
    cron.serverTick();
  });
  server.hooks.beforeSleep.unshift(() => cron.beforeSleep());
  server.hooks.info.push((title, fields) => {
    if (title === 'Server') fields.redis_mode = 'cluster';
    if (title === 'Clients') fields.cluster_connections = 2 * (cluster.nodes.size - 1);
    if (title === 'Cluster') fields.cluster_enabled = 1;
  });
  server.hooks.clientReset.push((client) => {
    client.isAsking = false;
    client.readsFromReplica = false;
  });
  for (const option of ANNOUNCED_OPTIONS) {
    server.config.watch(option, () => {
      describeMyself(cluster);
      cluster.changed();
    });
  }
}

function modeOf(cluster: Cluster): ClusterMode {
  return {
    route: (client, command, argv) => (client.isObeyed ? null : route(cluster, client, { command, argv })),
    routeInScript: (client, command, argv, maySpanSlots) =>
      client.isObeyed ? null : routeInScript(cluster, client, { command, argv }, maySpanSlots),
    relay: (channel, message, isSharded) => relay(cluster, channel, message, isSharded),
  };
}

/** PUBLISH goes to every node, whether or not anyone listens there. SPUBLISH stays within its shard. */
function relay(cluster: Cluster, channel: Bytes, message: Bytes, isSharded: boolean): void {
  for (const node of cluster.peers) {
    if (isSharded && node.shardMaster !== cluster.myself.shardMaster) continue;
    send(cluster, node.link, { type: isSharded ? 'publishshard' : 'publish', channel, message });
  }
}

/** Once the data is loaded: no key may be left in a slot that nobody looks for here. */
function reconcileSlotsWithData(cluster: Cluster): void {
  const { myself, slots, server } = cluster;
  if (myself.isReplica) return;
  if (server.keyspace.databases.some((db) => db.id > 0 && db.keys.size > 0)) {
    throw new StartupError("You can't have keys in a DB different than DB 0 when in Cluster mode.");
  }
  const unassigned: number[] = [];
  for (const slot of cluster.keys.occupiedSlots) {
    const owner = slots.ownerOf(slot);
    if (owner === myself || slots.importing.has(slot)) continue;
    if (owner === null) unassigned.push(slot);
    else slots.importing.set(slot, owner);
    cluster.changed();
  }
  reassignSlots(cluster, unassigned, myself);
}
