import { Listpack } from '../../structures/listpack';
import { NODE_BYTES, QuicklistNode } from '../../structures/quicklist-node';
import { ListValue } from '../../values/list';
import type { ValueContext } from '../../values/value';
import { readListpack } from './collections';
import { readZiplist } from './old-encodings';
import type { RdbReader } from './reader';
import type { RdbWriter } from './writer';

/** What a node holds: one element as it is, or a listpack. */
const PLAIN_NODE = 1;
const PACKED_NODE = 2;

export function writeList(writer: RdbWriter, { store }: ListValue): void {
  writer.length(store.nodeCount);
  for (let node = store.head; node !== null; node = node.next) {
    writer.length(node.isPlain ? PLAIN_NODE : PACKED_NODE);
    const { compressed } = node;
    if (node.isPlain) writer.string(node.read().toArray()[0]);
    else if (compressed !== null) writer.compressedBlob(compressed, node.byteLength);
    else writer.blob(node.read().toBytes());
  }
}

/** The nodes stay as they were saved, whatever `list-max-listpack-size` is now. */
export function readQuicklist(
  reader: RdbReader,
  context: ValueContext,
  nodes: 'ziplist' | 'listpack',
): ListValue {
  const list = ListValue.empty(context);
  for (let left = reader.count(); left > 0; left--) {
    reader.claim(NODE_BYTES);
    const node = nodes === 'ziplist' ? new QuicklistNode(readZiplist(reader)) : readNode(reader);
    if (node.length > 0) list.store.link(node, list.store.tail);
  }
  return list;
}

export function readLinkedList(reader: RdbReader, context: ValueContext): ListValue {
  const list = ListValue.empty(context);
  for (let left = reader.count(); left > 0; left--) list.store.push('right', reader.string());
  return list;
}

export function readZiplistList(reader: RdbReader, context: ValueContext): ListValue {
  const list = ListValue.empty(context);
  for (const element of readZiplist(reader).toArray()) list.store.push('right', element);
  return list;
}

function readNode(reader: RdbReader): QuicklistNode {
  const kind = reader.unsigned();
  if (kind === PACKED_NODE) return new QuicklistNode(readListpack(reader));
  const element = kind === PLAIN_NODE ? reader.string() : '';
  if (element === '') reader.damaged('A node of a list is damaged');
  const listpack = new Listpack();
  listpack.append(element);
  return new QuicklistNode(listpack, true);
}
