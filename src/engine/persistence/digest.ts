import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, bytesToArray } from '../base/bytes';
import { formatDouble } from '../base/floats';
import type { Database } from '../keyspace/database';
import type { Keyspace } from '../keyspace/keyspace';
import { HashValue } from '../values/hash';
import { ListValue } from '../values/list';
import { SetValue } from '../values/set';
import type { StreamValue } from '../values/stream';
import { MAX_ID, MIN_ID } from '../values/stream-id';
import { StringValue } from '../values/string';
import type { Value } from '../values/value';
import { ZsetValue } from '../values/zset';

const TYPE_NUMBERS = { string: 0, list: 1, set: 2, zset: 3, hash: 4, stream: 6 };

/** A fingerprint of data that does not depend on its encoding, nor on the order of a hash table. */
class Digest {
  private bytes: Uint8Array = new Uint8Array(sha1.outputLen);

  get hex(): string {
    return bytesToHex(this.bytes);
  }

  /** For things whose order does not matter: XOR gives the same in any order. */
  include(part: Bytes | Digest): void {
    const hash = sha1(typeof part === 'string' ? bytesToArray(part) : part.bytes);
    for (let index = 0; index < hash.length; index++) this.bytes[index] ^= hash[index];
  }

  /** For things whose order matters: the result is hashed again after each. */
  append(text: Bytes): this {
    this.include(text);
    this.bytes = sha1(this.bytes);
    return this;
  }

  appendUint32(number: number): void {
    this.append(String.fromCharCode(...[24, 16, 8, 0].map((shift) => (number >>> shift) & 0xff)));
  }
}

/** DEBUG DIGEST. It is all zeros when there are no keys. */
export function digestOfDataset({ databases }: Keyspace): string {
  const whole = new Digest();
  for (const db of databases) {
    if (db.keys.size > 0) whole.appendUint32(db.id);
    db.keys.forEach(({ key, value }) => whole.include(addValue(new Digest().append(key), db, key, value)));
  }
  return whole.hex;
}

/** DEBUG DIGEST-VALUE. A dead key that has not been deleted still counts. */
export function digestOfKey(db: Database, key: Bytes): string {
  const entry = db.keys.find(key);
  return (entry === null ? new Digest() : addValue(new Digest(), db, key, entry.value)).hex;
}

function addValue(digest: Digest, db: Database, key: Bytes, value: Value): Digest {
  const includePair = (first: Bytes, second: Bytes): void =>
    digest.include(new Digest().append(first).append(second));

  digest.appendUint32(TYPE_NUMBERS[value.type]);
  if (value instanceof StringValue) digest.append(value.text);
  else if (value instanceof ListValue)
    value.store.slice(0, value.length).forEach((element) => digest.append(element));
  else if (value instanceof SetValue) value.forEach((member) => digest.include(member));
  else if (value instanceof HashValue) value.forEach(includePair);
  else if (value instanceof ZsetValue)
    value.forEach((member, score) => includePair(member, formatDouble(score)));
  else addStream(digest, value as StreamValue);
  // Only whether there is a deadline counts, not when it is.
  if (db.deadline(key) !== null) digest.include('!!expire!!');
  return digest;
}

/** Consumer groups are left out. */
function addStream(digest: Digest, stream: StreamValue): void {
  stream.scan(MIN_ID, MAX_ID, false, ({ id, node, at }) => {
    for (const text of [`${id.ms}.${id.seq}`, ...node.pairsAt(at)]) digest.append(text);
  });
}
