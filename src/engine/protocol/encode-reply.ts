import type { Bytes } from '../base/bytes';
import { formatDouble } from '../base/floats';
import { isArrayReply, OK, type Protocol, type Reply, type TaggedReply } from './reply';

const BULK_HEADERS = Array.from({ length: 256 }, (_, length) => `$${length}\r\n`);
/** The end of one bulk string and the start of the next, which halves the pieces that a long array is made of. */
const BULK_JOINTS = BULK_HEADERS.map((header) => `\r\n${header}`);

/** The reply as it travels on the wire. */
export function encodeReply(reply: Reply, protocol: Protocol): Bytes {
  if (typeof reply === 'string') return encodeBulk(reply);
  if (reply === OK) return '+OK\r\n';
  if (typeof reply !== 'object') return `:${reply}\r\n`;
  if (reply === null) return protocol === 2 ? '$-1\r\n' : '_\r\n';
  if (isArrayReply(reply)) return encodeItems(`*${reply.length}\r\n`, reply, protocol);
  return protocol === 2 ? encodeInResp2(reply) : encodeInResp3(reply);
}

function encodeBulk(bytes: Bytes): Bytes {
  return `${BULK_HEADERS[bytes.length] ?? `$${bytes.length}\r\n`}${bytes}\r\n`;
}

function encodeItems(header: Bytes, items: readonly Reply[], protocol: Protocol): Bytes {
  let encoded = header;
  let isBulkOpen = false;
  for (const item of items) {
    if (typeof item === 'string' && item.length < BULK_HEADERS.length) {
      encoded += (isBulkOpen ? BULK_JOINTS : BULK_HEADERS)[item.length];
      encoded += item;
      isBulkOpen = true;
    } else {
      encoded += (isBulkOpen ? '\r\n' : '') + encodeReply(item, protocol);
      isBulkOpen = false;
    }
  }
  return isBulkOpen ? `${encoded}\r\n` : encoded;
}

function encodeInResp2(reply: TaggedReply): Bytes {
  switch (reply.type) {
    case 'status':
      return `+${reply.text}\r\n`;
    case 'error':
      return `-${reply.text}\r\n`;
    case 'null-array':
      return '*-1\r\n';
    default:
      return encodeReply(resp2Form(reply), 2);
  }
}

/** What a RESP2 client gets in place of a type that only RESP3 has. Other types stay as they are. */
export function resp2Form(reply: TaggedReply): Reply {
  switch (reply.type) {
    case 'double':
      return reply.spelling ?? formatDouble(reply.value);
    case 'boolean':
      return reply.value ? 1 : 0;
    case 'big-number':
      return reply.digits;
    case 'verbatim':
      return reply.text;
    case 'attributed':
      return reply.reply;
    case 'map':
    case 'set':
    case 'push':
    case 'pairs':
      return reply.items;
    default:
      return reply;
  }
}

function encodeInResp3(reply: TaggedReply): Bytes {
  switch (reply.type) {
    case 'status':
    case 'error':
      return encodeInResp2(reply);
    case 'null-array':
      return '_\r\n';
    case 'double':
      return `,${reply.spelling ?? formatDouble(reply.value)}\r\n`;
    case 'boolean':
      return reply.value ? '#t\r\n' : '#f\r\n';
    case 'big-number':
      return `(${reply.digits}\r\n`;
    case 'verbatim':
      return `=${reply.text.length + 4}\r\n${reply.format.padEnd(3).slice(0, 3)}:${reply.text}\r\n`;
    case 'attributed':
      return encodeItems(`|${reply.attributes.length / 2}\r\n`, [...reply.attributes, reply.reply], 3);
    case 'map':
      return encodeItems(`%${reply.items.length / 2}\r\n`, reply.items, 3);
    case 'set':
      return encodeItems(`~${reply.items.length}\r\n`, reply.items, 3);
    case 'push':
      return encodeItems(`>${reply.items.length}\r\n`, reply.items, 3);
    case 'pairs':
      return encodeReply(inPairs(reply.items), 3);
  }
}

export function inPairs<Item>(items: readonly Item[]): [Item, Item][] {
  const pairs: [Item, Item][] = [];
  for (let index = 0; index < items.length; index += 2) pairs.push([items[index], items[index + 1]]);
  return pairs;
}
