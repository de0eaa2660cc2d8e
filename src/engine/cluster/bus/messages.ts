import * as v from 'valibot';
import type { Bytes } from '../../base/bytes';
import { NODE_ID } from '../node';
import { parseRanges } from '../slot-ranges';

// The messages have the types and the contents of Redis's. Their form is a line of JSON, where Redis's is binary.

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const NodeId = v.pipe(v.string(), v.regex(NODE_ID));
/** It ends up between the spaces of nodes.conf. */
const Word = v.pipe(v.string(), v.regex(/^[!-~]*$/));
const Address = v.object({ ip: Word, port: Count, busPort: Count });
const Role = v.nullable(v.picklist(['master', 'replica']));
const Slots = v.pipe(
  v.string(),
  v.check((text) => parseRanges(text) !== null),
);

/** What every message says of its sender. A replica gives its master's slots and config epoch. */
const Header = v.object({
  sender: NodeId,
  /** The IP is empty unless it is set by `cluster-announce-ip`. */
  address: Address,
  master: v.nullable(NodeId),
  currentEpoch: Count,
  configEpoch: Count,
  slots: Slots,
  offset: Count,
  neverFailsOver: v.boolean(),
  /** The sender is a master that has stopped its writes for a manual failover. */
  isPaused: v.boolean(),
});

/** What the sender believes of a third node. */
const Rumour = v.object({
  id: NodeId,
  address: Address,
  role: Role,
  health: v.picklist(['ok', 'pfail', 'fail']),
  pongReceivedAt: Count,
});

const Body = v.variant('type', [
  v.object({ type: v.picklist(['ping', 'pong', 'meet']), hostname: Word, gossip: v.array(Rumour) }),
  v.object({ type: v.literal('fail'), node: NodeId }),
  v.object({ type: v.picklist(['publish', 'publishshard']), channel: v.string(), message: v.string() }),
  v.object({ type: v.literal('auth-req'), isManual: v.boolean() }),
  v.object({ type: v.picklist(['auth-ack', 'mfstart']) }),
  v.object({ type: v.literal('update'), node: NodeId, nodeEpoch: Count, nodeSlots: Slots }),
]);

export type Header = v.InferOutput<typeof Header>;
export type Rumour = v.InferOutput<typeof Rumour>;
export type Body = v.InferOutput<typeof Body>;
export type Message = Header & Body;
export type MessageType = Body['type'];
export type Heartbeat = Extract<Message, { gossip: unknown }>;

/** In the order of CLUSTER INFO. */
export const MESSAGE_TYPES: readonly MessageType[] = [
  'ping',
  'pong',
  'meet',
  'fail',
  'publish',
  'auth-req',
  'auth-ack',
  'update',
  'mfstart',
  'publishshard',
];

export function encodeMessage(message: Message): Bytes {
  return `${JSON.stringify(message)}\n`;
}

/** Null if the line is no message. */
export function decodeMessage(line: Bytes): Message | null {
  let parsed: unknown;
  try {
    parsed = JSON.parse(line);
  } catch {
    return null;
  }
  return v.is(Header, parsed) && v.is(Body, parsed) ? parsed : null;
}
