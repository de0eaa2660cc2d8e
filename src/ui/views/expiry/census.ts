import type { Deadline, ExpiryPicture } from '../../../engine/frames/expiry';

export function isDead({ at }: Deadline, now: number): boolean {
  return now > at;
}

export interface Census {
  /** How many keys this many of the picture's deadlines stand for. */
  estimate: (shown: number) => number;
  isEstimate: boolean;
  dead: number;
  alive: number;
}

export function censusOf({ deadlines, deadlineCount, now }: ExpiryPicture): Census {
  const weight = deadlines.length === 0 ? 1 : deadlineCount / deadlines.length;
  const isEstimate = deadlines.length < deadlineCount;
  const deadShown = deadlines.filter((deadline) => isDead(deadline, now)).length;
  const estimate = (shown: number): number => {
    if (!isEstimate) return shown;
    // More digits would claim a precision that a sample of a few hundred does not have.
    return Math.min(deadlineCount, Math.round(Number((shown * weight).toPrecision(2))));
  };
  return { isEstimate, estimate, dead: estimate(deadShown), alive: estimate(deadlines.length - deadShown) };
}
