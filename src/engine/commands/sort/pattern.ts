import { type Bytes, upToNul } from '../../base/bytes';
import type { Database } from '../../keyspace/database';
import { HashValue } from '../../values/hash';
import { StringValue } from '../../values/string';

export type Lookup = (element: Bytes) => Bytes | null;

/** `weight:*` reads a string, `user:*->age` a hash's field, and `#` gives the element itself. */
export function compilePattern(db: Database, pattern: Bytes): Lookup {
  const visible = upToNul(pattern);
  if (visible === '#') return (element) => element;
  const star = visible.indexOf('*');
  if (star < 0) return () => null;

  const arrow = visible.indexOf('->', star + 1);
  const field = arrow >= 0 && arrow + 2 < visible.length ? pattern.slice(arrow + 2) : null;
  const prefix = pattern.slice(0, star);
  const suffix = pattern.slice(star + 1, field === null ? undefined : arrow);
  return (element) => {
    const value = db.lookup(prefix + element + suffix, 'read');
    if (field === null) return value instanceof StringValue ? value.text : null;
    return value instanceof HashValue ? value.get(field) : null;
  };
}
