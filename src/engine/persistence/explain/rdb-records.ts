import { type Bytes, bytesFromArray } from '../../base/bytes';
import { Intset } from '../../structures/intset';
import { Listpack } from '../../structures/listpack';
import { formatId, ID_BYTES, idFromKey } from '../../values/stream-id';
import {
  CHECKSUM_BYTES,
  COMPRESSED_STRING,
  FIRST_VERSION_WITH_CHECKSUM,
  INTEGER_STRING,
  MAGIC,
  OPCODE,
  RdbError,
  TYPE,
} from '../rdb/format';
import { RdbReader } from '../rdb/reader';
import { type Dissect, excerpt, type Listener, type Role } from './record';

const VERSION_DIGITS = 4;
/** A longer blob is not unpacked only to show its beginning. */
const LONGEST_UNPACKED = 64 * 1024;
const PLAIN_NODE = 1;

export type TypeName = keyof typeof TYPE;
export type OpcodeName = keyof typeof OPCODE;

const TYPE_NAMES = new Map(Object.entries(TYPE).map(([name, byte]) => [byte as number, name as TypeName]));
const OPCODE_NAMES = new Map(
  Object.entries(OPCODE).map(([name, byte]) => [byte as number, name as OpcodeName]),
);

/** Walks the layout of an RDB file without building anything, so it also reads what could not be loaded. */
class Walker {
  constructor(
    private readonly bytes: Uint8Array,
    readonly reader: RdbReader,
    private readonly hear: Listener,
  ) {}

  get version(): number {
    return Number(bytesFromArray(this.bytes, MAGIC.length, MAGIC.length + VERSION_DIGITS));
  }

  /** For what the reader has just passed. */
  took<Value extends Bytes | number | bigint>(role: Role, value: Value): Value {
    this.hear(role, 'binary', this.reader.offset, () => value);
    return value;
  }

  text(role: Role, length: number): void {
    const text = this.reader.rawText(length);
    this.hear(role, 'text', this.reader.offset, () => text);
  }

  repeat(role: Role, each: () => void): void {
    for (let left = this.took(role, this.reader.count()); left > 0; left--) each();
  }

  string(role: Role): void {
    const { reader, hear } = this;
    const start = reader.offset;
    const first = this.bytes[start];
    if (first >= INTEGER_STRING && first < COMPRESSED_STRING) {
      const width = 1 << (reader.byte() - INTEGER_STRING);
      hear(role, 'integer-prefix', reader.offset, () => width);
      const integer = reader.integer(width);
      return hear(role, 'integer', reader.offset, () => integer);
    }
    const isCompressed = first === COMPRESSED_STRING;
    if (isCompressed) reader.byte();
    const storedLength = reader.count();
    const length = isCompressed ? reader.unsigned() : storedLength;
    hear(role, isCompressed ? 'lzf-prefix' : 'length-prefix', reader.offset, () => length);
    reader.raw(storedLength);
    const form = isCompressed ? 'lzf' : UNPACKERS[role] || role === 'old-packed' ? 'binary' : 'text';
    hear(role, form, reader.offset, () => (length > LONGEST_UNPACKED ? '' : this.unpack(role, start)));
  }

  private unpack(role: Role, start: number): Bytes {
    try {
      return (UNPACKERS[role] ?? excerpt)(new RdbReader(this.bytes.subarray(start)).blob()) ?? '';
    } catch (error) {
      if (error instanceof RdbError) return '';
      throw error;
    }
  }
}

const UNPACKERS: Partial<Record<Role, (blob: Uint8Array) => Bytes | undefined>> = {
  listpack: (blob) => Listpack.fromBytes(blob)?.toArray().join(' '),
  intset(blob) {
    const intset = Intset.fromBytes(blob);
    return Array.from({ length: intset?.length ?? 0 }, (_, index) => intset!.at(index)).join(' ');
  },
  'stream-id': (blob) => (blob.length === ID_BYTES ? formatId(idFromKey(excerpt(blob))) : undefined),
};

const strings =
  (...roles: Role[]) =>
  (walker: Walker): void =>
    roles.forEach((role) => walker.string(role));
const each =
  (walk: (walker: Walker) => void, role: Role = 'count') =>
  (walker: Walker): void =>
    walker.repeat(role, () => walk(walker));

const VALUES: Partial<Record<TypeName, (walker: Walker) => void>> = {
  string: strings('value'),
  set: each(strings('member')),
  setIntset: strings('intset'),
  hash: each(strings('field', 'value')),
  hashListpack: strings('listpack'),
  zset: each((walker) => {
    walker.string('member');
    walker.took('score', walker.reader.double());
  }),
  zsetListpack: strings('listpack'),
  quicklist: each(
    (walker) =>
      walker.string(walker.took('node-kind', walker.reader.unsigned()) === PLAIN_NODE ? 'value' : 'listpack'),
    'node-count',
  ),
  stream: (walker) => walkStream(walker, false),
  oldStream: (walker) => walkStream(walker, true),
  oldLinkedList: each(strings('value')),
  oldQuicklist: each(strings('old-packed'), 'node-count'),
  oldHashZipmap: strings('old-packed'),
  oldListZiplist: strings('old-packed'),
  oldZsetZiplist: strings('old-packed'),
  oldHashZiplist: strings('old-packed'),
};

function walkStream(walker: Walker, isOld: boolean): void {
  const { reader } = walker;
  const times = (count: number, skip: () => unknown): void => {
    for (let left = count; left > 0; left--) skip();
  };
  each(strings('stream-id', 'listpack'), 'node-count')(walker);
  const length = reader.unsigned();
  times(isOld ? 2 : 7, () => reader.unsigned());
  walker.took('stream-counters', length);

  const groups = reader.count();
  times(groups, () => {
    reader.blob();
    times(isOld ? 2 : 3, () => reader.unsigned());
    times(reader.count(), () => [reader.raw(ID_BYTES + 8), reader.unsigned()]);
    times(reader.count(), () => [reader.blob(), reader.raw(8), reader.raw(reader.count() * ID_BYTES)]);
  });
  walker.took('stream-groups', groups);
}

const OPERANDS: Partial<Record<OpcodeName, (walker: Walker) => void>> = {
  auxiliaryField: strings('fact-name', 'fact-value'),
  functionLibrary: strings('library'),
  selectDatabase: (walker) => walker.took('database', walker.reader.unsigned()),
  tableSizes(walker) {
    walker.took('key-count', walker.reader.unsigned());
    walker.took('deadline-count', walker.reader.unsigned());
  },
  deadlineInMs: (walker) => walker.took('deadline', walker.reader.integer(8)),
  deadlineInSeconds: (walker) => walker.took('deadline', Number(walker.reader.integer(4)) * 1000),
  idleSeconds: (walker) => walker.took('idle-time', walker.reader.unsigned()),
  frequency: (walker) => walker.took('frequency', walker.reader.byte()),
  end(walker) {
    if (walker.version < FIRST_VERSION_WITH_CHECKSUM) return;
    walker.reader.raw(CHECKSUM_BYTES);
    walker.took('checksum', '');
  },
};

function walkRecord(walker: Walker): void {
  const { reader } = walker;
  if (reader.offset === 0) {
    walker.text('magic', MAGIC.length);
    return walker.text('version', VERSION_DIGITS);
  }
  const byte = reader.byte();
  const [opcode, type] = [OPCODE_NAMES.get(byte), TYPE_NAMES.get(byte)];
  const walk = (opcode ? OPERANDS[opcode] : type && VALUES[type]) ?? reader.damaged('An unknown type');
  walker.took(opcode ? 'opcode' : 'type', opcode ?? type!);
  if (!opcode) walker.string('key');
  walk(walker);
}

export const dissectRdb: Dissect = (bytes, start, hear) => {
  const reader = new RdbReader(bytes);
  reader.offset = start;
  try {
    walkRecord(new Walker(bytes, reader, hear));
    return reader.offset;
  } catch (error) {
    if (error instanceof RdbError) return null;
    throw error;
  }
};
