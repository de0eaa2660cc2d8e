import type { Experiment, Failure, Remedy } from '../../../engine/labs/traffic/experiment';

const USUAL_REMEDIES: Record<Exclude<Failure, 'none'>, Remedy[]> = {
  penetration: ['bloom'],
  breakdown: ['mutex'],
  avalanche: ['jitter'],
  coldStart: ['warming'],
  redisDown: ['localCache', 'rateLimit', 'degrade'],
  databaseDown: ['breaker', 'degrade'],
};

/** Each failure, without and with its usual remedy. */
export const EXAMPLES: Experiment[] = [
  ...Object.entries(USUAL_REMEDIES).map(([failure, remedies]) => ({
    failure: failure as Failure,
    // A breakdown is over so soon that it needs a shorter run to be seen.
    ...(failure === 'breakdown' && { settings: { seconds: 5 } }),
    plans: [{ remedies: [] }, { remedies }],
  })),
  { failure: 'none', plans: [{ remedies: ['noCache'] }, { remedies: [] }] },
];
