import type { Bytes } from '../../base/bytes';
import { fail } from '../../base/errors';
import { keyword } from '../../commands/arguments';
import { OK, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { broadcastPong } from '../bus/send';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import { bumpEpochWithoutConsensus } from '../rules/claims';
import { followMaster, reassignSlots } from '../rules/roles';
import { nodeArgument, slotArgument } from './shared';

const UNKNOWN_PARTNER = "I don't know about node";

function masterArgument(cluster: Cluster, id: Bytes, complaint?: string): ClusterNode {
  const node = nodeArgument(cluster, id, complaint);
  return node.isReplica ? fail('ERR Target node is not a master') : node;
}

/** From now on the target serves the slot to clients that say ASKING. */
function startImporting(cluster: Cluster, slot: number, id: Bytes): void {
  if (cluster.slots.ownerOf(slot) === cluster.myself) fail(`ERR I'm already the owner of hash slot ${slot}`);
  const source = masterArgument(cluster, id, UNKNOWN_PARTNER);
  cluster.slots.importing.set(slot, source);
  cluster.announce('importing', { node: source.hostAndPort, slot });
}

/** From now on the source answers ASK for keys that it does not have. */
function startMigrating(cluster: Cluster, slot: number, id: Bytes): void {
  if (cluster.slots.ownerOf(slot) !== cluster.myself) fail(`ERR I'm not the owner of hash slot ${slot}`);
  const target = masterArgument(cluster, id, UNKNOWN_PARTNER);
  cluster.slots.migrating.set(slot, target);
  cluster.announce('migrating', { node: target.hostAndPort, slot });
}

function handOver(cluster: Cluster, slot: number, id: Bytes): void {
  const { myself, slots, server } = cluster;
  const owner = masterArgument(cluster, id);
  const isLeaving = slots.ownerOf(slot) === myself && owner !== myself;
  const isEmpty = cluster.keys.countIn(slot) === 0;
  if (isLeaving && !isEmpty) {
    fail(`ERR Can't assign hashslot ${slot} to a different node while I still hold keys for this hash slot.`);
  }
  if (isEmpty) slots.migrating.delete(slot);
  reassignSlots(cluster, [slot], owner);

  if (isLeaving && !cluster.servesSlots(myself) && server.settings['cluster-allow-replica-migration']) {
    followMaster(cluster, owner, 'slots-lost');
  }
  // An election for each slot would be too slow, so the new owner simply takes the highest epoch.
  if (owner === myself && slots.importing.delete(slot)) {
    bumpEpochWithoutConsensus(cluster);
    cluster.announce('imported', { slot, epoch: myself.configEpoch });
    broadcastPong(cluster);
  }
}

const STEPS = new Map([
  ['importing', startImporting],
  ['migrating', startMigrating],
  ['node', handOver],
]);

/** The steps of moving a slot. The keys themselves go by MIGRATE. */
export function setSlot(cluster: Cluster, { argv }: Call): Reply {
  if (cluster.myself.isReplica) fail('ERR Please use SETSLOT only with masters.');
  const slot = slotArgument(argv[2]);
  const action = keyword(argv[3]);
  const step = STEPS.get(action);
  if (step !== undefined && argv.length === 5) {
    step(cluster, slot, argv[4]);
  } else if (action === 'stable' && argv.length === 4) {
    cluster.slots.importing.delete(slot);
    cluster.slots.migrating.delete(slot);
  } else {
    fail('ERR Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP');
  }
  cluster.changed();
  return OK;
}
