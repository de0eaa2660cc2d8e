import type { Candidate, EvictionPicture, Order, RankedKey } from '../../../engine/frames/eviction';
import { formatNumber, type Language } from '../../i18n';
import { shortTime } from '../marks/short-time';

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

export function formatMeasure(value: number, order: Order, language: Language): string {
  return order === 'LFU' ? formatNumber(value) : shortTime(value, language);
}

/** How a victim compares with the exact algorithm's choice, and if it differs, why. */
export type Verdict = 'same' | 'leftover' | 'tie' | 'stale' | 'coarse' | 'outdated' | 'unseen' | 'random';

export function verdictOn(picture: EvictionPicture, victim: Candidate): Verdict {
  const { order } = picture;
  const [ideal] = picture.keys;
  const actual = rankedOf(picture, victim) ?? ideal;
  if (victim.order !== order) return 'leftover';
  if (actual === ideal) return 'same';
  if (!hasPool(picture)) return 'random';
  if (order !== 'LRU' && actual.exact === ideal.exact) return 'tie';
  // Left alone, a key's idle time only grows, and its counter and time to live only fall.
  if (order === 'LRU' ? actual.measure < victim.measure : actual.measure > victim.measure) return 'stale';
  if (order === 'LRU' ? ideal.measure <= actual.measure : ideal.measure >= actual.measure) return 'coarse';
  return picture.pool.some((entry) => isSameKey(entry, ideal)) ? 'outdated' : 'unseen';
}
