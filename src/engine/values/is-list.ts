import type { ListValue } from './list';
import type { Value } from './value';

/** Unlike `instanceof`, this does not bring the quicklist's code into the first load. */
export function isList(value: Value): value is ListValue {
  return value.type === 'list';
}
