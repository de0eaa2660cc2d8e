import type { Bytes } from '../../base/bytes';
import { fail, NO_SUCH_KEY } from '../../base/errors';
import { type Reply, status, verbatim } from '../../protocol/reply';
import { quote } from '../../protocol/split-arguments';
import type { Call } from '../../server/call';
import { ENTRY_BYTES } from '../../structures/dict-table';
import { type Listpack, NONE } from '../../structures/listpack';
import { Sds, sdsBytes } from '../../structures/sds';
import { dictOf } from '../../values/dict-of';
import { HashValue } from '../../values/hash';
import { ListValue } from '../../values/list';
import { StringValue } from '../../values/string';
import { OBJECT_BYTES, type Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { ListpackZset } from '../../values/zset-listpack';
import { integerArgument } from '../arguments';
import { describeDict } from '../dict-stats';
import type { DebugSubcommands } from './subcommand';

const STRUCT_SIZES =
  `bits:64 robj:${OBJECT_BYTES} dictentry:${ENTRY_BYTES} ` +
  'sdshdr5:1 sdshdr8:3 sdshdr16:5 sdshdr32:9 sdshdr64:17 ';

function valueOf({ argv, db }: Call): Value {
  return db.lookup(argv[2], 'introspect') ?? fail(NO_SUCH_KEY.message);
}

/** Goes straight to the dict, so it also finds a dead key that has not been deleted. */
export function storedValueOf({ argv, db }: Call): Value {
  return db.keys.find(argv[2])?.value ?? fail(NO_SUCH_KEY.message);
}

function htstats({ argv, keyspace }: Call): Reply {
  const db = keyspace.databases[integerArgument(argv[2])] ?? fail('ERR Out of range database');
  return verbatim(`[Dictionary HT]\n${describeDict(db.keys)}[Expires HT]\n${describeDict(db.expires)}`);
}

function htstatsKey(call: Call): Reply {
  const dict =
    dictOf(valueOf(call)) ??
    fail('ERR The value stored at the specified key is not represented using an hash table');
  return verbatim(describeDict(dict));
}

function spareBytes({ content, encoding, length }: StringValue): number {
  if (encoding === 'embstr') return 0;
  if (content instanceof Sds) return content.array.length - length;
  // A stored argument gives up its spare room if that is more than a tenth.
  const spare = new Sds('', length).array.length - length;
  return spare > length / 10 ? 0 : spare;
}

function sdslen(call: Call): Reply {
  const value = storedValueOf(call);
  if (!(value instanceof StringValue) || value.encoding === 'int') fail('ERR Not an sds encoded string.');
  const key = call.argv[2];
  return status(
    `key_sds_len:${key.length}, key_sds_avail:${new Sds(key).array.length - key.length}, key_zmalloc: ${sdsBytes(key.length)}, ` +
      `val_sds_len:${value.length}, val_sds_avail:${spareBytes(value)}, val_zmalloc: ${value.bytes - OBJECT_BYTES}`,
  );
}

function describeListpack(listpack: Listpack): string {
  let text = `listpack: ${listpack.byteLength} bytes, ${listpack.length} entries\n`;
  for (let at = listpack.first(); at !== NONE; at = listpack.next(at)) {
    const value = listpack.getValue(at);
    text += `  at byte ${at}: ${typeof value === 'string' ? quote(value.slice(0, 40)) : value}\n`;
  }
  return text;
}

/** Redis prints these on its own standard output. Where there is none, the text is the reply. */
function print({ server: { host } }: Call, structure: string, text: Bytes): Reply {
  if (host.log === undefined) return verbatim(text);
  host.log(text);
  return status(`${structure} structure printed on stdout`);
}

function listpack(call: Call): Reply {
  const value = valueOf(call);
  const store = value instanceof HashValue || value instanceof ZsetValue ? value.store : null;
  if (value.encoding !== 'listpack') fail('ERR Not a listpack encoded object.');
  return print(
    call,
    'Listpack',
    describeListpack(store instanceof ListpackZset ? store.listpack : (store as Listpack)),
  );
}

function quicklist(call: Call): Reply {
  const value = valueOf(call);
  if (!(value instanceof ListValue)) fail('ERR Not a quicklist encoded object.');
  const showsEntries = (parseInt(call.argv[3] ?? '', 10) || 0) !== 0;
  let text = `quicklist: ${value.length} elements, ${value.store.nodeCount} nodes\n`;
  for (let node = value.store.head; node !== null; node = node.next) {
    text += `node: ${node.length} elements, ${node.byteLength} bytes${node.isCompressed ? ', compressed' : ''}\n`;
    if (showsEntries) text += describeListpack(node.read());
  }
  return print(call, 'Quicklist', text);
}

export const STRUCTURE_SUBCOMMANDS: DebugSubcommands = {
  htstats: { takes: [1, 1], help: ['<db>', "Chain lengths in a database's two hash tables."], run: htstats },
  'htstats-key': {
    takes: [1, 1],
    help: ['<key>', 'Chain lengths in the hash table of a value.'],
    run: htstatsKey,
  },
  sdslen: {
    takes: [1, 1],
    help: ['<key>', 'Length, spare room and allocation of a key and its string.'],
    run: sdslen,
  },
  listpack: { takes: [1, 1], help: ['<key>', 'The entries of a small hash or sorted set.'], run: listpack },
  quicklist: {
    takes: [1, 2],
    help: ['<key> [1]', 'The nodes of a list and, with 1, their entries.'],
    run: quicklist,
  },
  structsize: {
    takes: [0, 0],
    help: ['', "The sizes of some of Redis's C structures."],
    run: () => STRUCT_SIZES,
  },
};
