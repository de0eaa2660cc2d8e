import type { Dict } from '../structures/dict';
import { ElementTable } from './element-table';
import { HashValue } from './hash';
import { SetValue } from './set';
import type { Value } from './value';
import { ZsetValue } from './zset';
import { SkiplistZset } from './zset-skiplist';

/** The dict inside a value, if its encoding has one. */
export function dictOf(value: Value): Dict<unknown> | null {
  if (value instanceof HashValue || value instanceof SetValue) {
    return value.store instanceof ElementTable ? value.store.dict : null;
  }
  return value instanceof ZsetValue && value.store instanceof SkiplistZset ? value.store.table.dict : null;
}
