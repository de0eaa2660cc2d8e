import type { Bytes } from '../../engine/base/bytes';
import { keySlot } from '../../engine/base/key-slot';
import { clusterOf } from '../../engine/cluster/cluster';
import { isErrorReply } from '../../engine/protocol/reply';
import type { NodeNumber } from '../../engine/world/network/move';
import { MOST_NODES } from '../../engine/world/site/site';
import type { Seen } from '../seen';

const NODE_NUMBERS = Array.from({ length: MOST_NODES }, (_, index) => index + 1);

/** As text, since a number among a lesson's facts is printed with commas, and Redis prints a slot without. */
export function slotOf(key: Bytes): string {
  return String(keySlot(key));
}

/** The running nodes whose memory holds this key. */
export function holdersOf(seen: Seen, key: Bytes): NodeNumber[] {
  return NODE_NUMBERS.filter((node) => seen.serverOf(node)?.keyspace.databases[0].keys.peek(key));
}

export function mastersHolding(seen: Seen, key: Bytes): NodeNumber[] {
  return holdersOf(seen, key).filter((node) => !seen.serverOf(node)!.keyspace.followsMaster);
}

export function viewAt(seen: Seen, node: NodeNumber): ReturnType<typeof clusterOf> {
  const server = seen.serverOf(node);
  return server && clusterOf(server);
}

/** Empty if there is no such cluster node. */
export function idOf(seen: Seen, node: NodeNumber): string {
  return viewAt(seen, node)?.myself.id ?? '';
}

/** The code of the latest reply, such as `MOVED`, or `served` if that is no error. */
export function latestCode(seen: Seen): string {
  const reply = seen.replies.at(-1) ?? null;
  return isErrorReply(reply) ? reply.text.split(' ')[0] : 'served';
}

/** From the latest kill to the first milestone of this kind after it, to a tenth. */
export function secondsFromKill(seen: Seen, kind: string): number {
  const killedAt = seen.milestones('killed').at(-1)!.atMs;
  const { atMs } = seen.milestones(kind).find((event) => event.atMs >= killedAt)!;
  return Number(((atMs - killedAt) / 1000).toFixed(1));
}
