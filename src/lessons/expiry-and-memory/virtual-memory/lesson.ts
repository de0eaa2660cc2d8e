import type { Lesson } from '../../format';
import { advance, KEYSPACE_TABLE, numbered, percent, replied, TICK } from '../../kit';
import { EVICTION_STAGE as stage, evictions, images, roomFor, survivors, usedBytes } from '../images';
import { runSwapModel, VALUES } from './model';
import { SWAP_SETTINGS } from './presets';

const { blocking, threaded, thrashing } = SWAP_SETTINGS;
const LIBRARY = [images('hot:', 3, 1000), images('cold:', 17, 5000)];
const HOT_KEYS = numbered('hot:', 3);
const LIMIT_BYTES = 1_100_000;
const SHRINK = [`CONFIG SET maxmemory ${LIMIT_BYTES}`, TICK];
const LRU = 'CONFIG SET maxmemory-policy allkeys-lru';
const TOUCH = `TOUCH ${HOT_KEYS.join(' ')}`;

const servedShare = (settings: typeof blocking): number =>
  percent(runSwapModel(settings).hot.served, runSwapModel({ ...settings, resident: VALUES }).hot.served);

export const lesson: Lesson = {
  steps: [
    {
      id: 'today',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [...LIBRARY, roomFor(-2)],
      prediction: {
        script: [advance(3_600_000), 'SET name ana'],
        outcome: (seen) => (seen.printed().startsWith('(error) OOM') ? 'refused' : 'room'),
        expected: 'refused',
      },
      runs: { settings: { script: ['CONFIG GET vm-*'], shows: replied('(empty array)') } },
    },
    {
      id: 'blocking',
      stage,
      setup: LIBRARY,
      prediction: {
        script: [],
        outcome: () => (runSwapModel(blocking).hot.longestWaitMs > 0.9 * blocking.diskMs ? 'disk' : 'memory'),
        expected: 'disk',
        facts: () => ({
          wait: runSwapModel(blocking).hot.longestWaitMs.toFixed(1),
          share: servedShare(blocking),
        }),
      },
    },
    { id: 'threaded', stage, setup: LIBRARY, facts: () => ({ share: servedShare(threaded) }) },
    {
      id: 'thrashing',
      stage,
      setup: LIBRARY,
      prediction: {
        script: [],
        outcome: () =>
          servedShare(thrashing) > 75 ? 'most' : servedShare(thrashing) > 10 ? 'half' : 'tenth',
        expected: 'tenth',
        facts: () => ({ share: servedShare(thrashing) }),
      },
    },
    {
      id: 'instead',
      stage,
      setup: LIBRARY,
      liveFacts: (seen) => ({ used: usedBytes(seen).toLocaleString('en'), hot: survivors(seen, HOT_KEYS) }),
      runs: { visitors: { script: [TOUCH], shows: replied('(integer) 3') } },
      task: {
        goals: {
          fit: (seen) =>
            evictions(seen) > 0 &&
            usedBytes(seen) <= LIMIT_BYTES &&
            survivors(seen, HOT_KEYS) === HOT_KEYS.length,
        },
        solution: [TOUCH, LRU, ...SHRINK],
        mistakes: [
          [TOUCH, ...SHRINK],
          [LRU, ...SHRINK],
        ],
      },
    },
  ],
};
