import type { Candidate, EvictionPicture, RankedKey } from '../../../engine/frames/eviction';
import { formatDuration, formatNumber, type Language } from '../../i18n';

/** What the picture's keys are ordered by. Random policies and `noeviction` are compared with LRU. */
export type Order = 'LRU' | 'LFU' | 'TTL';

export function orderOf({ policy }: EvictionPicture): Order {
  return policy.endsWith('lfu') ? 'LFU' : policy.endsWith('ttl') ? 'TTL' : 'LRU';
}

export function hasPool({ policy }: EvictionPicture): boolean {
  return policy !== 'noeviction' && !policy.endsWith('random');
}

export function isSameKey(first: Candidate, second: Candidate): boolean {
  return first.db === second.db && first.key === second.key;
}

/** Undefined for a pool entry whose key is gone, or is a candidate no longer. */
export function rankedOf(picture: EvictionPicture, candidate: Candidate): RankedKey | undefined {
  return picture.keys.find((key) => isSameKey(key, candidate));
}

/** Redis keeps idle times in whole seconds, so they read best in that unit. */
export function formatMeasure(value: number, order: Order, language: Language): string {
  if (order === 'LFU') return formatNumber(value);
  if (order === 'LRU' && value < 600_000 && value % 1000 === 0) {
    return `${value / 1000} ${language === 'zh' ? '秒' : 's'}`;
  }
  return formatDuration(value, language);
}

/** How a victim compares with the exact algorithm's choice, and if it differs, why. */
export type Verdict = 'same' | 'tie' | 'stale' | 'coarse' | 'outdated' | 'unseen' | 'random';

export function verdictOn(picture: EvictionPicture, victim: Candidate): Verdict {
  const order = orderOf(picture);
  const [ideal] = picture.keys;
  const actual = rankedOf(picture, victim) ?? ideal;
  if (actual === ideal) return 'same';
  if (!hasPool(picture)) return 'random';
  if (order !== 'LRU' && actual.exact === ideal.exact) return 'tie';
  // Left alone, a key's idle time only grows, and its counter and time to live only fall.
  if (order === 'LRU' ? actual.measure < victim.measure : actual.measure > victim.measure) return 'stale';
  if (order === 'LRU' ? ideal.measure <= actual.measure : ideal.measure >= actual.measure) return 'coarse';
  return picture.pool.some((entry) => isSameKey(entry, ideal)) ? 'outdated' : 'unseen';
}
