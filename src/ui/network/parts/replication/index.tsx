import type { ReplicationMilestones } from '../../../../engine/replication/milestones';
import type { ReplicationPicture } from '../../../../engine/replication/picture';
import type { NetworkPart, Sentences } from '../../part';
import { Backlog } from './Backlog';
import { CHINESE, ENGLISH } from './sentences';

type Kinds = (keyof ReplicationMilestones)[];

export const part: NetworkPart<ReplicationPicture> = {
  // The engine announces each kind with exactly the details that its sentence takes.
  sentences: { en: ENGLISH as unknown as Sentences, zh: CHINESE as unknown as Sentences },
  alarms: [
    'master-lost',
    'replica-lost',
    'sync-refused',
    'writes-refused',
    'failover-aborted',
  ] satisfies Kinds,
  reliefs: ['partial-resync', 'snapshot-loaded', 'promoted', 'writes-resumed'] satisfies Kinds,
  Detail: Backlog,
};
