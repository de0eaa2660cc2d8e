import { describe, expect, test } from 'vitest';
import '../../extras';
import { Run } from './run';

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

/** A small shop under the usual strain. `TRAFFIC_FULL_SIZE=1` runs the usual one. */
const SETTINGS = process.env.TRAFFIC_FULL_SIZE
  ? {}
  : { rate: 400, products: 600, connections: 2, seconds: 4, writes: 2, timeoutMs: 500, attackers: 2 };

/**
 * `harm` is the figure by which a failure shows. A cure removes nine tenths of it and a relief a fifth, on every
 * seed. A remedy for another failure leaves at least seven tenths of it, on every seed.
 */
const CASES = [
  {
    failure: 'coldStart',
    harm: 'errors',
    cures: ['warming', 'queue'],
    others: ['jitter', 'logicalExpiry'],
  },
  {
    failure: 'penetration',
    attack: 'random',
    harm: 'madeUpQueries',
    cures: ['bloom', 'allowList', 'signedIds', 'blacklist'],
    others: ['mutex', 'jitter', 'validation', 'cachedNulls'],
  },
  { failure: 'penetration', attack: 'negative', harm: 'madeUpQueries', cures: ['validation'] },
  { failure: 'penetration', attack: 'repeated', harm: 'madeUpQueries', reliefs: ['cachedNulls'] },
  {
    failure: 'breakdown',
    harm: 'hotQueries',
    cures: ['mutex', 'logicalExpiry', 'earlyRefresh'],
    others: ['jitter', 'cachedNulls'],
  },
  {
    failure: 'avalanche',
    harm: 'errors',
    cures: ['jitter', 'queue', 'backupCopy', 'warming'],
    others: ['bloom', 'cachedNulls'],
  },
  { failure: 'redisDown', harm: 'errors', reliefs: ['localCache'], others: ['jitter', 'backupCopy'] },
  { failure: 'redisDown', harm: 'p99Ms', reliefs: ['rateLimit'], others: ['mutex'] },
  { failure: 'databaseDown', harm: 'errors', cures: ['degrade'], others: ['cachedNulls', 'rateLimit'] },
];

const known = new Map();

function totalsBySeed(failure, attack, remedies) {
  const name = String([failure, attack, remedies]);
  if (!known.has(name)) {
    const totals = SEEDS.map((seed) => {
      const run = new Run({ failure, attack, settings: { ...SETTINGS, seed } }, { remedies }, 1);
      while (!run.isComplete) run.advance();
      return run.totals();
    });
    known.set(name, totals);
  }
  return known.get(name);
}

test('a normal day has no errors on any seed', { timeout: 120_000 }, () => {
  for (const { errors, hitRate } of totalsBySeed('none', undefined, [])) {
    expect(errors).toBe(0);
    expect(hitRate).toBeGreaterThan(0.9);
  }
});

describe.each(CASES)('$failure $attack, by $harm', { timeout: 120_000 }, (each) => {
  const { failure, attack, harm, cures = [], reliefs = [], others = [] } = each;
  const sharesLeft = (remedy) => {
    const plain = totalsBySeed(failure, attack, []);
    return totalsBySeed(failure, attack, [remedy]).map((totals, seed) => totals[harm] / plain[seed][harm]);
  };

  test('gives customers errors on every seed', () => {
    expect(Math.min(...totalsBySeed(failure, attack, []).map(({ errors }) => errors))).toBeGreaterThan(0);
  });

  test.each(cures)('is cured by %s', (remedy) => {
    expect(Math.max(...sharesLeft(remedy))).toBeLessThanOrEqual(0.1);
  });

  test.each(reliefs)('is relieved by %s', (remedy) => {
    expect(Math.max(...sharesLeft(remedy))).toBeLessThanOrEqual(0.8);
  });

  test.each(others)('is not cured by %s', (remedy) => {
    expect(Math.min(...sharesLeft(remedy))).toBeGreaterThanOrEqual(0.7);
  });
});
