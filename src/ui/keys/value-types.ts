import type { ValueType } from '../../engine/values/value';

export const VALUE_TYPES: ValueType[] = ['string', 'list', 'hash', 'set', 'zset', 'stream'];
