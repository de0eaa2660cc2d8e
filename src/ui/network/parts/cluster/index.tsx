import type { MilestoneKind } from '../../../../engine/cluster/milestones';
import type { ClusterPicture } from '../../../../engine/cluster/picture';
import type { NetworkPart } from '../../part';
import { MESSAGES } from './messages';
import { CHINESE, ENGLISH } from './sentences';
import { Slots } from './Slots';

export const part: NetworkPart<ClusterPicture> = {
  sentences: { en: ENGLISH, zh: CHINESE },
  alarms: ['suspects', 'marks-failed', 'cluster-down', 'too-stale'] satisfies MilestoneKind[],
  reliefs: ['promoted', 'cluster-up', 'imported'] satisfies MilestoneKind[],
  caption: ({ id, members }, language) => {
    const { isReplica, ranges, slotCount } = members.find((member) => member.id === id)!;
    if (isReplica) return null;
    return ranges.length === 1 && slotCount > 1 ? ranges[0].join('–') : MESSAGES[language].slots(slotCount);
  },
  Detail: Slots,
};
