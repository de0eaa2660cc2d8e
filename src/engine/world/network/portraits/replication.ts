import { type ReplicationPicture, replicationPicture } from '../../../replication/picture';
import { replicationOf } from '../../../replication/replication';
import type { Server } from '../../../server/server';
import type { Belief, Portrait } from '../picture';

export function portrayReplication(server: Server): Portrait<ReplicationPicture> | null {
  const detail = replicationPicture(server);
  if (detail === null) return null;
  const { upstream } = replicationOf(server);
  const beliefs = detail.replicas.map(({ address }): Belief => ({ address, role: 'replica', health: 'ok' }));
  if (upstream === null) return { offset: detail.offset, beliefs, detail };

  const { address, state } = upstream;
  const isUp = state === 'connected';
  beliefs.unshift({
    address,
    role: 'master',
    ...(isUp ? { health: 'ok' } : { health: 'suspected', flag: state }),
  });
  return { upstream: { address, isUp }, offset: detail.offset, beliefs, detail };
}
