import { toInt64 } from '../../../base/integers';
import type {
  ConsumerPicture,
  GroupPicture,
  OpenNodePicture,
  RadixStep,
  StreamEvent,
  StreamNodePicture,
  StreamPicture,
} from '../../../frames/stream';
import { NONE } from '../../../structures/listpack';
import type { StreamValue } from '../../../values/stream';
import type { Consumer, ConsumerGroup, PendingEntry } from '../../../values/stream-group';
import {
  compareIds,
  formatId,
  idToKey,
  MIN_ID,
  signedDifference,
  type StreamId,
} from '../../../values/stream-id';
import { lagOf } from '../../../values/stream-lag';
import type { StreamNode } from '../../../values/stream-node';
import { type LensMaker, outlineOf } from './encoding';

/** How far the picture reaches on either side of its centre, in nodes, in entries and in pending entries. */
const REACH = 8;
const MOST_NAMED = 6;

/** What a picture is centred on, and what it marks. */
interface Focus {
  id: StreamId;
  isMarked(id: StreamId): boolean;
  group?: string;
  consumer?: string | null;
}

function idFromText(text: string): StreamId {
  const [ms, seq] = text.split('-').map((half) => toInt64(BigInt(half)));
  return { ms, seq };
}

function positionsIn(node: StreamNode): number[] {
  const positions: number[] = [];
  for (let at = node.first(); at !== NONE; at = node.next(at)) positions.push(at);
  return positions;
}

function describeNode(stream: StreamValue, node: StreamNode, index: number): StreamNodePicture {
  const key = idToKey(node.masterId);
  const path: RadixStep[] = [];
  for (let tree = stream.nodes.root, depth = 0; depth < key.length;) {
    const bytes = tree.isRun ? tree.bytes : key[depth];
    path.push({ bytes: [...bytes].map((byte) => byte.charCodeAt(0)), children: tree.children.length });
    tree = tree.children[tree.bytes.indexOf(bytes)];
    depth += bytes.length;
  }
  const { liveCount: live, deletedCount: deleted, listpack } = node;
  return { masterId: formatId(node.masterId), index, path, live, deleted, byteLength: listpack.byteLength };
}

function contentsOf(
  node: StreamNode,
  positions: number[],
  centre: number,
  focus: Focus,
): Omit<OpenNodePicture, keyof StreamNodePicture> {
  const skipped = Math.max(0, Math.min(centre - REACH, positions.length - 2 * REACH));
  const entries = positions.slice(skipped, skipped + 2 * REACH).map((at, index) => {
    const id = node.idAt(at);
    const hasSameFields = node.hasSameFields(at);
    const stored = node.pairsAt(at).filter((_, place) => !hasSameFields || place % 2 === 1);
    return {
      id: formatId(id),
      differences: (['ms', 'seq'] as const).map((half) =>
        String(signedDifference(id[half], node.masterId[half])),
      ),
      stored: stored.slice(0, MOST_NAMED),
      hasSameFields,
      isDeleted: node.isDeleted(at),
      byteLength: (positions[skipped + index + 1] ?? node.listpack.byteLength - 1) - at,
      isMarked: focus.isMarked(id),
    };
  });
  return { fields: node.masterFields.slice(0, MOST_NAMED), skipped, entries, focus: centre - skipped };
}

/** The first few, and in place of the last of them `wanted` if it is not among them. */
function fewWith<Item>(few: Item[], wanted: Item | null): Item[] {
  return wanted === null || few.includes(wanted) ? few : [...few.slice(0, -1), wanted];
}

function describeConsumer({ name, pending }: Consumer, focus: Focus, isInvolved: boolean): ConsumerPicture {
  const key = idToKey(focus.id);
  const near = new Set<PendingEntry>();
  pending.walk(key, true, (entry) => near.add(entry).size < REACH);
  pending.walk(key, false, (entry) => near.add(entry).size < 2 * REACH);
  return {
    name,
    pendingCount: pending.size,
    pending: [...near]
      .sort((a, b) => compareIds(a.id, b.id))
      .map(({ id, deliveryCount }) => ({
        id: formatId(id),
        deliveries: String(deliveryCount),
        isMarked: isInvolved && focus.isMarked(id),
      })),
  };
}

function describeGroup(stream: StreamValue, group: ConsumerGroup, focus: Focus): GroupPicture {
  const { name, consumers } = group;
  const involved =
    name === focus.group && typeof focus.consumer === 'string' ? consumers.get(focus.consumer) : null;
  const lag = lagOf(stream, group);
  return {
    name,
    lastId: formatId(group.lastId),
    lag: lag === null ? null : Number(lag),
    pendingCount: group.pending.size,
    consumerCount: consumers.size,
    consumers: fewWith(consumers.items(MOST_NAMED), involved).map((consumer) =>
      describeConsumer(consumer, focus, consumer === involved),
    ),
  };
}

function describe(stream: StreamValue, focus: Focus): StreamPicture {
  const nodes = stream.nodes.items();
  const openNode = stream.nodes.floor(idToKey(focus.id)) ?? stream.nodes.first();
  const openIndex = nodes.findIndex((node) => node === openNode);
  let position = 1;
  let open: OpenNodePicture | null = null;
  if (openNode !== null) {
    const positions = positionsIn(openNode);
    const earlier = positions.filter((at) => compareIds(openNode.idAt(at), focus.id) < 0);
    position += earlier.filter((at) => !openNode.isDeleted(at)).length;
    for (const node of nodes.slice(0, openIndex)) position += node.liveCount;
    open = {
      ...describeNode(stream, openNode, openIndex),
      ...contentsOf(openNode, positions, earlier.length, focus),
    };
  }

  const involved = focus.group === undefined ? null : stream.group(focus.group);
  const groups = new Set([...(involved ? [involved] : []), ...(stream.groups?.items(MOST_NAMED) ?? [])]);
  return {
    kind: 'stream',
    ...outlineOf(stream),
    position: Math.min(position, stream.length),
    nodeCount: nodes.length,
    treeNodeCount: stream.nodes.nodeCount,
    nodes: nodes.flatMap((node, index) =>
      index === 0 || index === nodes.length - 1 || Math.abs(index - openIndex) <= REACH
        ? [describeNode(stream, node, index)]
        : [],
    ),
    open,
    groupCount: stream.groups?.size ?? 0,
    groups: [...groups].map((group) => describeGroup(stream, group, focus)),
  };
}

/** The ID of the entry at this position, from 1. */
function idAtPosition(stream: StreamValue, position: number): StreamId {
  let left = Math.min(position, stream.length) - 1;
  for (const node of stream.nodes.items()) {
    if (left >= 0 && left < node.liveCount)
      return node.idAt(positionsIn(node).filter((at) => !node.isDeleted(at))[left]);
    left -= node.liveCount;
  }
  return MIN_ID;
}

/** The picture that goes with what a stream has reported. */
export function streamPictureFor(stream: StreamValue, event: StreamEvent): StreamPicture {
  const [id, toId] = [event.id, event.toId ?? event.id].map(idFromText);
  const isMarked = (other: StreamId): boolean => compareIds(other, id) >= 0 && compareIds(other, toId) <= 0;
  // A delivery is best seen where it leaves the group's cursor.
  return describe(stream, { ...event, id: event.step === 'deliver' ? toId : id, isMarked });
}

export const streamLens: LensMaker = (value) => {
  // Not `instanceof`, so that the stream's code is loaded only when a stream is made.
  if (value.type !== 'stream') return null;
  const stream = value as StreamValue;
  return {
    picture: (position) => describe(stream, { id: idAtPosition(stream, position), isMarked: () => false }),
  };
};
