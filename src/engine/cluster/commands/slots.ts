import type { Bytes } from '../../base/bytes';
import { fail, wrongArity } from '../../base/errors';
import { keySlot, SLOT_COUNT } from '../../base/key-slot';
import { integerArgument } from '../../commands/arguments';
import { OK, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import type { Cluster } from '../cluster';
import type { ClusterNode } from '../node';
import { reassignSlots } from '../rules/roles';
import { type SlotRange, slotsIn } from '../slot-ranges';
import { type ClusterHandlers, slotArgument } from './shared';

function singleSlots({ argv }: Call): SlotRange[] {
  return argv.slice(2).map((argument) => [slotArgument(argument), slotArgument(argument)]);
}

/** One at a time, since Redis reports a busy slot in one range before a bad number in the next. */
function* slotRanges({ argv, command }: Call): Iterable<SlotRange> {
  if (argv.length % 2 === 1) throw wrongArity(command.name);
  for (let index = 2; index < argv.length; index += 2) {
    const [first, last] = argv.slice(index, index + 2).map(slotArgument);
    if (first > last) fail(`ERR start slot number ${first} is greater than end slot number ${last}`);
    yield [first, last];
  }
}

/** All of the slots change, or none. */
function setOwner(cluster: Cluster, ranges: Iterable<SlotRange>, owner: ClusterNode | null): Reply {
  const chosen = new Set<number>();
  for (const range of ranges) {
    for (const slot of slotsIn([range])) {
      const isAssigned = cluster.slots.ownerOf(slot) !== null;
      if (owner === null && !isAssigned) fail(`ERR Slot ${slot} is already unassigned`);
      if (owner !== null && isAssigned) fail(`ERR Slot ${slot} is already busy`);
      if (chosen.has(slot)) fail(`ERR Slot ${slot} specified multiple times`);
      chosen.add(slot);
    }
  }
  for (const slot of chosen) cluster.slots.importing.delete(slot);
  reassignSlots(cluster, [...chosen], owner);
  return OK;
}

function flushSlots(cluster: Cluster): Reply {
  if (cluster.db.keys.size > 0) fail('ERR DB must be empty to perform CLUSTER FLUSHSLOTS.');
  reassignSlots(cluster, cluster.slots.slotsOf(cluster.myself), null);
  return OK;
}

function isSlot(number: number): boolean {
  return number >= 0 && number < SLOT_COUNT;
}

function countKeysInSlot(cluster: Cluster, { argv }: Call): Reply {
  const slot = integerArgument(argv[2]);
  return isSlot(slot) ? cluster.keys.countIn(slot) : fail('ERR Invalid slot');
}

function getKeysInSlot(cluster: Cluster, { argv }: Call): Bytes[] {
  const [slot, limit] = [integerArgument(argv[2]), integerArgument(argv[3])];
  if (!isSlot(slot) || limit < 0) fail('ERR Invalid slot or number of keys');
  return cluster.keys.keysIn(slot, limit);
}

export const SLOT_HANDLERS: ClusterHandlers = {
  'cluster|addslots': (cluster, call) => setOwner(cluster, singleSlots(call), cluster.myself),
  'cluster|addslotsrange': (cluster, call) => setOwner(cluster, slotRanges(call), cluster.myself),
  'cluster|delslots': (cluster, call) => setOwner(cluster, singleSlots(call), null),
  'cluster|delslotsrange': (cluster, call) => setOwner(cluster, slotRanges(call), null),
  'cluster|flushslots': flushSlots,
  'cluster|keyslot': (_, { argv }) => keySlot(argv[2]),
  'cluster|countkeysinslot': countKeysInSlot,
  'cluster|getkeysinslot': getKeysInSlot,
};
