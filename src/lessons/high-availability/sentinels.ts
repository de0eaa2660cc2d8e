import type { SentinelPicture } from '../../engine/sentinel/picture';
import type { NetworkAction, NodeNumber } from '../../engine/world/network/move';
import { network } from '../network-kit';
import type { Seen } from '../seen';

export function show(node: NodeNumber): NetworkAction {
  return network({ kind: 'show', node });
}

export function happened(seen: Seen, kind: string): boolean {
  return seen.milestones(kind).length > 0;
}

/** The last hurdle that any Sentinel has cleared. */
export function progressOf(seen: Seen): 'nothing' | 'sdown' | 'odown' | 'failover' {
  const aboutMaster = (kind: string): boolean =>
    seen.milestones(kind).some(({ details }) => details.role === 'master');
  if (happened(seen, '+promoted-slave')) return 'failover';
  if (aboutMaster('+odown')) return 'odown';
  return aboutMaster('+sdown') ? 'sdown' : 'nothing';
}

/** The running nodes that call themselves masters. */
export function mastersOf(seen: Seen): NodeNumber[] {
  return seen.network.nodes
    .filter(({ role, state }) => role === 'master' && state === 'up')
    .map(({ number }) => number);
}

/** For each running Sentinel, the node that it sends clients to. */
export function answersOf(seen: Seen): (NodeNumber | undefined)[] {
  const { nodes } = seen.network;
  return nodes
    .flatMap(({ details }) => (details.sentinel as SentinelPicture | undefined)?.groups ?? [])
    .map(({ answer }) => nodes.find(({ address }) => address === answer)?.number);
}
