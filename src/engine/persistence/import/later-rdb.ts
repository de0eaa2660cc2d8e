import type { Bytes } from '../../base/bytes';
import { FILE_LIMITS } from '../../base/file-limits';
import type { Keyspace } from '../../keyspace/keyspace';
import type { Value } from '../../values/value';
import { hashOfItems, readListpack, setOfMembers } from '../rdb/collections';
import { OPCODE, TYPE } from '../rdb/format';
import type { Dialect } from '../rdb/parse';
import { admitValue, readValue } from '../rdb/read-value';
import type { RdbReader } from '../rdb/reader';
import { readStream } from '../rdb/streams';
import type { Omissions } from './findings';

/** The first two came with RDB 11 (Redis 7.2), and the others with 12 (7.4). Drafts are from release candidates. */
export const LATER_TYPE = {
  setListpack: 20,
  streamWithActiveTimes: 21,
  draftHashWithTtls: 22,
  draftHashListpackWithTtls: 23,
  hashWithTtls: 24,
  hashListpackWithTtls: 25,
} as const;

/** A cluster node's hint at the sizes of one slot's tables. It holds no data. */
export const SLOT_SIZES = 244;

/** A module puts one of these before each thing that it saves, so its data can be skipped without it. */
export const MODULE_TAG = { end: 0, signed: 1, unsigned: 2, float: 3, double: 4, string: 5 } as const;

const TIME_BYTES = 8;
const BASE64_URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Reads RDB files up to version 12 into the values of Redis 7.0, and notes all that those cannot hold. */
export class LaterRdb implements Dialect {
  readonly newestVersion = FILE_LIMITS.newestRdbVersion;

  constructor(
    private readonly omissions: Omissions,
    private readonly onKey: (offset: number) => void,
  ) {}

  readOpcode(reader: RdbReader, opcode: number): boolean {
    if (opcode === SLOT_SIZES) for (let left = 3; left > 0; left--) reader.unsigned();
    else if (opcode === OPCODE.moduleData) this.omissions.add('module-data', skipModule(reader));
    else return false;
    return true;
  }

  readValue(reader: RdbReader, type: number, keyspace: Keyspace, key: Bytes): Value | null {
    this.onKey(reader.offset);
    if (type === TYPE.module) {
      this.omissions.add('module-value', skipModule(reader), key);
      return null;
    }
    if (type < LATER_TYPE.setListpack || type > LATER_TYPE.hashListpackWithTtls) {
      return readValue(reader, type, keyspace);
    }
    return admitValue(reader, keyspace, () => this.build(reader, type, keyspace, key));
  }

  private build(reader: RdbReader, type: number, keyspace: Keyspace, key: Bytes): Value {
    if (type === LATER_TYPE.setListpack) {
      const members = readListpack(reader).toArray();
      return setOfMembers(reader, keyspace, members.length, (index) => members[index]);
    }
    if (type === LATER_TYPE.streamWithActiveTimes) {
      return readStream(reader, keyspace, false, () => {
        reader.raw(TIME_BYTES);
        this.omissions.add('active-time', '', key);
      });
    }
    // The earliest deadline comes first, except in the drafts.
    if (type >= LATER_TYPE.hashWithTtls) reader.raw(TIME_BYTES);
    const isTable = type === LATER_TYPE.hashWithTtls || type === LATER_TYPE.draftHashWithTtls;
    const { items, ttlCount } = isTable ? readFieldsOneByOne(reader) : readPackedFields(reader);
    if (ttlCount > 0) this.omissions.add('field-ttl', '', key, ttlCount);
    return hashOfItems(reader, keyspace, items);
  }
}

interface Fields {
  /** Fields and values in turn. */
  items: Bytes[];
  ttlCount: number;
}

/** Each is a TTL, a field and a value. In both layouts, a TTL of 0 means none. */
function readFieldsOneByOne(reader: RdbReader): Fields {
  const fields: Fields = { items: [], ttlCount: 0 };
  for (let left = reader.count(); left > 0; left--) {
    if (reader.unsigned() !== 0) fields.ttlCount++;
    fields.items.push(reader.string(), reader.string());
  }
  return fields;
}

/** Each is a field, a value and a TTL. */
function readPackedFields(reader: RdbReader): Fields {
  const entries = readListpack(reader).toArray();
  if (entries.length % 3 !== 0) reader.damaged('A listpack of fields with TTLs has a wrong length');
  return {
    items: entries.filter((_, index) => index % 3 !== 2),
    ttlCount: entries.filter((entry, index) => index % 3 === 2 && entry !== '0').length,
  };
}

/** Returns the name of the module's type, such as `ReJSON-RL`. */
function skipModule(reader: RdbReader): Bytes {
  // Nine characters of six bits each, and then ten bits of version.
  const id = BigInt(reader.unsigned());
  const name = Array.from(
    { length: 9 },
    (_, index) => BASE64_URL[Number((id >> BigInt(58 - 6 * index)) & 63n)],
  );
  for (let tag = reader.unsigned(); tag !== MODULE_TAG.end; tag = reader.unsigned()) {
    if (tag === MODULE_TAG.signed || tag === MODULE_TAG.unsigned) reader.unsigned();
    else if (tag === MODULE_TAG.float) reader.raw(4);
    else if (tag === MODULE_TAG.double) reader.raw(8);
    else if (tag === MODULE_TAG.string) reader.blob();
    else reader.damaged("A module's data is damaged");
    // It is not kept, so it takes no room.
    reader.settle(0);
  }
  return name.join('');
}
