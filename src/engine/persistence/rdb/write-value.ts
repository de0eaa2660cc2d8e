import { Intset } from '../../structures/intset';
import { Listpack } from '../../structures/listpack';
import { Sds } from '../../structures/sds';
import { HashValue } from '../../values/hash';
import { ListValue } from '../../values/list';
import { SetValue } from '../../values/set';
import type { StreamValue } from '../../values/stream';
import { StringValue } from '../../values/string';
import type { Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { ListpackZset } from '../../values/zset-listpack';
import { TYPE } from './format';
import { writeList } from './lists';
import { writeStream } from './streams';
import type { RdbWriter } from './writer';

/** The byte that announces this value. */
export function typeOf({ type, encoding }: Value): number {
  if (encoding === 'intset') return TYPE.setIntset;
  if (encoding === 'listpack') return type === 'hash' ? TYPE.hashListpack : TYPE.zsetListpack;
  return TYPE[type === 'list' ? 'quicklist' : type];
}

/** A compact encoding is written as the bytes that it is; any other, element by element (`rdbSaveObject`). */
export function writeValue(writer: RdbWriter, value: Value): void {
  if (value instanceof StringValue) writeString(writer, value);
  else if (value instanceof ListValue) writeList(writer, value);
  else if (value instanceof SetValue) writeSet(writer, value);
  else if (value instanceof HashValue) writeHash(writer, value);
  else if (value instanceof ZsetValue) writeZset(writer, value);
  else writeStream(writer, value as StreamValue);
}

function writeString(writer: RdbWriter, value: StringValue): void {
  const { content } = value;
  if (content instanceof Sds) writer.blob(content.array.subarray(0, content.length));
  else writer.string(value.text);
}

function writeSet(writer: RdbWriter, set: SetValue): void {
  if (set.store instanceof Intset) return writer.blob(set.store.toBytes());
  writer.length(set.length);
  set.forEach((member) => writer.string(member));
}

function writeHash(writer: RdbWriter, hash: HashValue): void {
  if (hash.store instanceof Listpack) return writer.blob(hash.store.toBytes());
  writer.length(hash.length);
  hash.forEach((field, value) => {
    writer.string(field);
    writer.string(value);
  });
}

function writeZset(writer: RdbWriter, { store, length }: ZsetValue): void {
  if (store instanceof ListpackZset) return writer.blob(store.listpack.toBytes());
  writer.length(length);
  // From the last to the first, so that the loader finds each element's place at the very front of the skiplist.
  store.walkFromIndex(length - 1, true, (member, score) => {
    writer.string(member);
    writer.double(score);
  });
}
