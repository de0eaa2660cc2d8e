import type { Deadline, ExpiryPicture } from '../../../engine/frames/expiry';

export function isDead({ at }: Deadline, now: number): boolean {
  return now > at;
}

export interface Census {
  /** How many keys each deadline in the picture stands for: 1 unless it is a sample. */
  weight: number;
  isEstimate: boolean;
  dead: number;
  alive: number;
}

export function censusOf({ deadlines, deadlineCount, now }: ExpiryPicture): Census {
  const weight = deadlines.length === 0 ? 1 : deadlineCount / deadlines.length;
  const isEstimate = deadlines.length < deadlineCount;
  const counted = deadlines.filter((deadline) => isDead(deadline, now)).length * weight;
  // More digits would claim a precision that a sample of a few hundred does not have.
  const dead = Math.min(deadlineCount, Math.round(isEstimate ? Number(counted.toPrecision(2)) : counted));
  return { weight, isEstimate, dead, alive: deadlineCount - dead };
}
