import type { Keyspace } from '../../keyspace/keyspace';
import type { Value } from '../../values/value';
import {
  hashOfItems,
  hashOfListpack,
  readHash,
  readIntset,
  readListpack,
  readSet,
  readZset,
  zsetOfListpack,
} from './collections';
import { TYPE } from './format';
import { readLinkedList, readQuicklist, readZiplistList } from './lists';
import { readZiplist, readZipmap } from './old-encodings';
import type { RdbReader } from './reader';
import { readStream } from './streams';

/**
 * Builds a value that is under no key yet (`rdbLoadObject`), or returns null for a collection with no elements,
 * which old servers could write. It checks everything, as Redis does only under `sanitize-dump-payload`.
 */
export function readValue(reader: RdbReader, type: number, keyspace: Keyspace): Value | null {
  return admitValue(reader, keyspace, () => build(reader, type, keyspace));
}

/** What every way of building a value has in common. */
export function admitValue(reader: RdbReader, keyspace: Keyspace, make: () => Value): Value | null {
  const { runtime } = keyspace;
  const { probe } = runtime;
  // A value that may yet turn out damaged is not shown.
  runtime.probe = null;
  try {
    const value = make();
    reader.settle(value.bytes);
    return value.length === 0 && value.type !== 'string' && value.type !== 'stream' ? null : value;
  } finally {
    runtime.probe = probe;
  }
}

function build(reader: RdbReader, type: number, keyspace: Keyspace): Value {
  switch (type) {
    case TYPE.string:
      return keyspace.createString(reader.string());
    case TYPE.quicklist:
      return readQuicklist(reader, keyspace, 'listpack');
    case TYPE.oldQuicklist:
      return readQuicklist(reader, keyspace, 'ziplist');
    case TYPE.oldListZiplist:
      return readZiplistList(reader, keyspace);
    case TYPE.oldLinkedList:
      return readLinkedList(reader, keyspace);
    case TYPE.set:
      return readSet(reader, keyspace);
    case TYPE.setIntset:
      return readIntset(reader, keyspace);
    case TYPE.hash:
      return readHash(reader, keyspace);
    case TYPE.hashListpack:
      return hashOfListpack(reader, keyspace, readListpack(reader));
    case TYPE.oldHashZiplist:
      return hashOfListpack(reader, keyspace, readZiplist(reader));
    case TYPE.oldHashZipmap:
      return hashOfItems(reader, keyspace, readZipmap(reader));
    case TYPE.zset:
      return readZset(reader, keyspace, 'binary');
    case TYPE.oldZset:
      return readZset(reader, keyspace, 'text');
    case TYPE.zsetListpack:
      return zsetOfListpack(reader, keyspace, readListpack(reader));
    case TYPE.oldZsetZiplist:
      return zsetOfListpack(reader, keyspace, readZiplist(reader));
    case TYPE.stream:
    case TYPE.oldStream:
      return readStream(reader, keyspace, type === TYPE.oldStream);
    case TYPE.module:
    case TYPE.oldModule:
      return reader.damaged('A value belongs to a module, and Rehash has no modules');
    default:
      return reader.damaged(`A value has the unknown type ${type}`);
  }
}
