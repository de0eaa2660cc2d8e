import type { MilestoneKind } from '../../../../engine/cluster/milestones';
import type { ClusterPicture } from '../../../../engine/cluster/picture';
import type { NetworkPart } from '../../part';
import { CHINESE, ENGLISH } from './sentences';
import { Slots } from './Slots';

export const part: NetworkPart<ClusterPicture> = {
  sentences: { en: ENGLISH, zh: CHINESE },
  alarms: ['suspects', 'marks-failed', 'cluster-down', 'too-stale'] satisfies MilestoneKind[],
  reliefs: ['promoted', 'cluster-up', 'imported'] satisfies MilestoneKind[],
  Detail: Slots,
};
