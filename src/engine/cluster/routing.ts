import type { Bytes } from '../base/bytes';
import { keySlot } from '../base/key-slot';
import { routedPositionsOf } from '../catalog/keys';
import type { Client } from '../server/client';
import type { Command } from '../server/command-table';
import type { Cluster } from './cluster';
import type { ClusterNode } from './node';

const CROSSSLOT = "CROSSSLOT Keys in request don't hash to the same slot";
const TRYAGAIN = 'TRYAGAIN Multiple keys request during rehashing of slot';
const DOWN = 'CLUSTERDOWN The cluster is down';
const DOWN_FOR_WRITES = 'CLUSTERDOWN The cluster is down and only accepts read commands';
const NOT_SERVED = 'CLUSTERDOWN Hash slot not served';

const SHARD_CHANNEL_COMMANDS = new Set(['ssubscribe', 'sunsubscribe', 'spublish']);

interface Request {
  readonly command: Command;
  readonly argv: readonly Bytes[];
}

/** What clients are told to connect to. */
export function endpointOf({ server }: Cluster, node: ClusterNode): Bytes {
  const type = server.settings['cluster-preferred-endpoint-type'];
  return type === 'ip' ? node.address.ip : type === 'hostname' ? node.hostname || '?' : '';
}

function redirection(cluster: Cluster, code: 'MOVED' | 'ASK', slot: number, node: ClusterNode): Bytes {
  return `${code} ${slot} ${endpointOf(cluster, node)}:${node.address.port}`;
}

function keysOf({ command, argv }: Request): Bytes[] {
  return routedPositionsOf(command.declaration, argv).map((position) => argv[position]);
}

/** A node never forwards a request. It serves it, or says why not and who can (`getNodeByQuery`). */
export function route(cluster: Cluster, client: Client, request: Request): Bytes | null {
  const { slots, myself, server } = cluster;
  const { command } = request;
  // A transaction is judged again as a whole, since its slot may have moved while it was queued.
  const requests = command.name === 'exec' ? (client.transaction?.queue ?? []) : [request];
  const keys = requests.flatMap(keysOf);
  if (keys.length === 0) return null;

  const slot = keySlot(keys[0]);
  const owner = slots.ownerOf(slot);
  if (owner === null) return NOT_SERVED;
  if (keys.some((key, index) => index > 0 && keySlot(key) !== slot)) return CROSSSLOT;

  const isChannel = SHARD_CHANNEL_COMMANDS.has(command.name);
  const isWrite = (each: Request): boolean => server.traitsOf(each.command, each.argv).isWrite;
  // Here Redis 7.0 looks at EXEC's own flags, and not at those of what it will run.
  const outage = cluster.isUp ? null : refusalWhileDown(cluster, isChannel, isWrite(request));
  if (outage !== null) return outage;

  const target = owner === myself ? slots.migrating.get(slot) : undefined;
  const isImporting = target === undefined && slots.importing.has(slot);
  if (target !== undefined || isImporting) {
    if (command.name === 'migrate') return null;
    const missing = isChannel ? 0 : keys.filter((key) => !holds(cluster, key)).length;
    // A key that is not here has moved already or is new. Either way it is the target's business.
    if (target !== undefined && missing > 0) {
      return missing < keys.length ? TRYAGAIN : redirection(cluster, 'ASK', slot, target);
    }
    if (isImporting && (client.isAsking || command.name === 'restore-asking')) {
      return missing > 0 && new Set(keys).size > 1 ? TRYAGAIN : null;
    }
  }

  if (owner === myself) return null;
  const acceptsReplica = (client.readsFromReplica || isChannel) && !requests.some(isWrite);
  return acceptsReplica && myself.master === owner ? null : redirection(cluster, 'MOVED', slot, owner);
}

function refusalWhileDown({ server }: Cluster, isChannel: boolean, isWrite: boolean): Bytes | null {
  if (isChannel) return server.settings['cluster-allow-pubsubshard-when-down'] ? null : DOWN;
  if (!server.settings['cluster-allow-reads-when-down']) return DOWN;
  return isWrite ? DOWN_FOR_WRITES : null;
}

/** It is no use of the key, and deletes no dead one. */
function holds({ db, server }: Cluster, key: Bytes): boolean {
  server.keyspace.readClock();
  return db.keys.find(key) !== null && !db.isExpired(key);
}

/** The slot to which each running script is tied, by the request that started it. */
const scriptSlots = new WeakMap<object, number>();

/** `scriptVerifyClusterState` */
export function routeInScript(
  cluster: Cluster,
  client: Client,
  request: Request,
  maySpanSlots: boolean,
): Bytes | null {
  const refusal = route(cluster, client, request);
  if (refusal === DOWN) return 'ERR Script attempted to execute a command while the cluster is down';
  if (refusal === DOWN_FOR_WRITES) {
    return 'ERR Script attempted to execute a write command while the cluster is down and readonly';
  }
  if (refusal !== null) return 'ERR Script attempted to access a non local key in a cluster node';

  const [key] = maySpanSlots ? [] : keysOf(request);
  if (key === undefined) return null;
  const script = client.scriptCall!;
  if (!scriptSlots.has(script)) scriptSlots.set(script, keySlot(keysOf(script)[0] ?? key));
  if (scriptSlots.get(script) === keySlot(key)) return null;
  return 'ERR Script attempted to access keys that do not hash to the same slot';
}

/** A client that waits for a key would wait for ever once the key's slot has left. */
export function redirectBlockedClients(cluster: Cluster): void {
  const { server } = cluster;
  for (const client of server.blocking.clients) {
    const refusal = refusalForBlocked(cluster, client);
    if (refusal !== null) server.blocking.unblock(client, server.countedError(refusal));
  }
}

function refusalForBlocked(cluster: Cluster, client: Client): Bytes | null {
  const { call, wait } = client.blocked!;
  if (wait.keys.length === 0) return null;
  if (!cluster.isUp) return DOWN;
  const slot = keySlot(wait.keys[0]);
  const owner = cluster.slots.ownerOf(slot);
  const readsCopy = client.readsFromReplica && !call.command.isWrite && owner === cluster.myself.shardMaster;
  if (owner === cluster.myself || readsCopy || cluster.slots.importing.has(slot)) return null;
  return owner === null ? NOT_SERVED : redirection(cluster, 'MOVED', slot, owner);
}
