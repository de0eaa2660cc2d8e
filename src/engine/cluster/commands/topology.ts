import * as v from 'valibot';
import { upToNul } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import { int64Argument, integerArgument, keyword } from '../../commands/arguments';
import { subcommandSyntaxError } from '../../commands/help';
import { cannot } from '../../commands/unavailable';
import { emptyDatabases } from '../../persistence/rdb/load';
import { OK, type Reply, status } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { BUS_PORT_OFFSET, type Cluster } from '../cluster';
import { saveNodesFile } from '../nodes-file';
import { bumpEpochWithoutConsensus } from '../rules/claims';
import { replaceMaster } from '../rules/election';
import { endManualFailover, requestManualFailover } from '../rules/manual-failover';
import { forgetNode, removeNode, startHandshake } from '../rules/membership';
import { followMaster, reassignSlots, stopBeingReplica } from '../rules/roles';
import { type ClusterHandlers, nodeArgument } from './shared';

const IpAddress = v.pipe(v.string(), v.ip());
/** Epochs are JavaScript numbers, and this leaves them room to be counted up exactly. */
const HIGHEST_GIVEN_EPOCH = 2 ** 52;

function meet(cluster: Cluster, call: Call): Reply {
  const { argv } = call;
  if (argv.length > 5) throw subcommandSyntaxError(call);
  const portAt = (index: number, kind: string): number =>
    integerArgument(argv[index], `ERR Invalid TCP ${kind} port specified: ${upToNul(argv[index])}`);
  const ip = keyword(argv[2]);
  const port = portAt(3, 'base');
  const busPort = argv.length === 5 ? portAt(4, 'bus') : port + BUS_PORT_OFFSET;
  if (!v.is(IpAddress, ip) || [port, busPort].some((number) => number <= 0 || number > 65_535)) {
    fail(`ERR Invalid node address specified: ${upToNul(argv[2])}:${argv[3]}`);
  }
  startHandshake(cluster, { ip, port, busPort }, true);
  return OK;
}

function forget(cluster: Cluster, { argv }: Call): Reply {
  const node = nodeArgument(cluster, argv[2]);
  if (node === cluster.myself) fail("ERR I tried hard but I can't forget myself...");
  if (node === cluster.myself.master) fail("ERR Can't forget my master!");
  forgetNode(cluster, node);
  return OK;
}

function replicate(cluster: Cluster, { argv }: Call): Reply {
  const { myself } = cluster;
  const master = nodeArgument(cluster, argv[2]);
  if (master === myself) fail("ERR Can't replicate myself");
  if (master.isReplica) fail('ERR I can only replicate a master, not a replica.');
  if (cluster.slots.heldBy(myself).count > 0 || (myself.isMaster && cluster.db.keys.size > 0)) {
    fail('ERR To set a master the node must be empty and without assigned slots.');
  }
  followMaster(cluster, master, 'told');
  return OK;
}

/** The one optional word of a subcommand. */
function modeOf(call: Call, modes: readonly string[]): string | null {
  if (call.argv.length > 3) throw subcommandSyntaxError(call);
  if (call.argv.length === 2) return null;
  const mode = keyword(call.argv[2]);
  if (!modes.includes(mode)) throw SYNTAX_ERROR;
  return mode;
}

/** FORCE does without the master's consent, and TAKEOVER without an election too. */
function failover(cluster: Cluster, call: Call): Reply {
  const mode = modeOf(call, ['force', 'takeover']);
  if (cluster.myself.isMaster) fail('ERR You should send CLUSTER FAILOVER to a replica');
  const master = cluster.myself.master ?? fail("ERR I'm a replica but my master is unknown to me");
  if (mode === null && (master.health === 'fail' || master.link === null)) {
    fail('ERR Master is down or failed, please use CLUSTER FAILOVER FORCE');
  }
  if (mode === 'takeover') {
    bumpEpochWithoutConsensus(cluster);
    replaceMaster(cluster, 0);
  } else {
    requestManualFailover(cluster, mode === 'force');
  }
  return OK;
}

function reset(cluster: Cluster, call: Call): Reply {
  const { myself, server, db } = cluster;
  const mode = modeOf(call, ['hard', 'soft']);
  if (myself.isMaster && db.keys.size > 0) {
    fail("ERR CLUSTER RESET can't be called with master nodes containing keys");
  }
  if (myself.isReplica) {
    stopBeingReplica(cluster);
    emptyDatabases(server, false);
  }
  cluster.slots.cancelMoves();
  endManualFailover(cluster);
  reassignSlots(cluster, cluster.slots.slotsOf(myself), null);
  for (const node of cluster.nodes.values()) if (node !== myself) removeNode(cluster, node);
  if (mode === 'hard') {
    cluster.currentEpoch = cluster.lastVoteEpoch = myself.configEpoch = 0;
    cluster.rename(myself, cluster.randomId());
  }
  cluster.changed();
  return OK;
}

function setConfigEpoch(cluster: Cluster, { argv }: Call): Reply {
  const { myself } = cluster;
  const epoch = int64Argument(argv[2]);
  if (epoch < 0) fail(`ERR Invalid config epoch specified: ${epoch}`);
  if (cluster.nodes.size > 1) {
    fail('ERR The user can assign a config epoch only when the node does not know any other node.');
  }
  if (myself.configEpoch !== 0) fail('ERR Node config epoch is already non-zero');
  if (epoch > HIGHEST_GIVEN_EPOCH) fail(cannot('start from an epoch above 2^52'));
  myself.configEpoch = Number(epoch);
  cluster.currentEpoch = Math.max(cluster.currentEpoch, myself.configEpoch);
  cluster.changed();
  return OK;
}

function bumpEpoch(cluster: Cluster): Reply {
  const outcome = bumpEpochWithoutConsensus(cluster) ? 'BUMPED' : 'STILL';
  return status(`${outcome} ${cluster.myself.configEpoch}`);
}

function saveConfig(cluster: Cluster): Reply {
  const failure = saveNodesFile(cluster);
  return failure === null ? OK : fail(`ERR error saving the cluster node config: ${failure}`);
}

export const TOPOLOGY_HANDLERS: ClusterHandlers = {
  'cluster|meet': meet,
  'cluster|forget': forget,
  'cluster|replicate': replicate,
  'cluster|failover': failover,
  'cluster|reset': reset,
  'cluster|set-config-epoch': setConfigEpoch,
  'cluster|bumpepoch': bumpEpoch,
  'cluster|saveconfig': saveConfig,
};
