import { SLOT_COUNT } from '../../../../engine/base/key-slot';
import type { ClusterPicture, MemberPicture } from '../../../../engine/cluster/picture';

export interface Segment {
  first: number;
  last: number;
  owner: MemberPicture | null;
}

export function ownerOf({ members }: ClusterPicture, slot: number): MemberPicture | null {
  return members.find(({ ranges }) => ranges.some(([first, last]) => first <= slot && slot <= last)) ?? null;
}

/** All the slots from left to right, those that nobody serves included. */
export function segmentsOf({ members }: ClusterPicture): Segment[] {
  const owned = members
    .flatMap((owner) => owner.ranges.map(([first, last]) => ({ first, last, owner })))
    .sort((a, b) => a.first - b.first);
  const segments: Segment[] = [];
  let next = 0;
  for (const segment of owned) {
    if (segment.first > next) segments.push({ first: next, last: segment.first - 1, owner: null });
    segments.push(segment);
    next = segment.last + 1;
  }
  if (next < SLOT_COUNT) segments.push({ first: next, last: SLOT_COUNT - 1, owner: null });
  return segments;
}
