import type { Order } from '../frames/eviction';
import type { EncodingLimits } from '../values/value';

export const EVICTION_POLICIES = [
  'volatile-lru',
  'volatile-lfu',
  'volatile-random',
  'volatile-ttl',
  'allkeys-lru',
  'allkeys-lfu',
  'allkeys-random',
  'noeviction',
] as const;

export type EvictionPolicy = (typeof EVICTION_POLICIES)[number];

export function isLfu(policy: EvictionPolicy): boolean {
  return policy === 'allkeys-lfu' || policy === 'volatile-lfu';
}

export function isLru(policy: EvictionPolicy): boolean {
  return policy === 'allkeys-lru' || policy === 'volatile-lru';
}

export function orderOf(policy: EvictionPolicy): Order {
  return isLfu(policy) ? 'LFU' : policy === 'volatile-ttl' ? 'TTL' : 'LRU';
}

/** Whether only keys with a deadline may be evicted. */
export function isVolatile(policy: EvictionPolicy): boolean {
  return policy.startsWith('volatile');
}

/** The part of the configuration that the keyspace reads. It is live: CONFIG SET changes it in place. */
export interface KeyspaceSettings extends EncodingLimits {
  readonly databases: number;
  readonly activerehashing: boolean;
  readonly 'active-expire-effort': number;
  readonly maxmemory: number;
  readonly 'maxmemory-policy': EvictionPolicy;
  readonly 'maxmemory-samples': number;
  readonly 'maxmemory-eviction-tenacity': number;
  readonly 'lfu-log-factor': number;
  readonly 'lfu-decay-time': number;
  readonly 'lazyfree-lazy-eviction': boolean;
  readonly 'lazyfree-lazy-expire': boolean;
  readonly 'lazyfree-lazy-server-del': boolean;
  readonly 'replica-ignore-maxmemory': boolean;
  readonly 'replica-read-only': boolean;
}
