import { type Address, formatAddress, sameAddress } from './address';
import { emit, emitAbout } from './events';
import type { Group } from './group';
import { saveState } from './saved-state';

/** The old master is listed as a replica from now on, which is how it gets converted when it comes back. */
export function switchMaster(group: Group, to: Address): void {
  const { sentinel, name } = group;
  const from = group.master.address;
  emit(sentinel, '+switch-master', `${name} ${from.ip} ${from.port} ${to.ip} ${to.port}`, {
    group: name,
    from: formatAddress(from),
    to: formatAddress(to),
    epoch: group.configEpoch,
  });
  const others = [...group.replicas.map((replica) => replica.address), from];
  group.reset(to);
  for (const address of others) {
    if (!sameAddress(address, to) && !group.replicaAt(address))
      emitAbout(group.addReplica(address), '+slave');
  }
  saveState(sentinel);
}
