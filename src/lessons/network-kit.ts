import type { Directive } from '../engine/server/feature';
import type { NetworkAction, NetworkMove, NodeNumber, Preset, Routing } from '../engine/world/network/move';
import type { Staging } from './format';
import { KEYSPACE_TABLE } from './kit';

export const NETWORK: Staging = { ...KEYSPACE_TABLE, panel: 'network' };

export function network(move: NetworkMove): NetworkAction {
  return { kind: 'network', move };
}

/** Lines of redis.conf, such as `appendonly yes`. */
export function conf(...lines: string[]): Directive[] {
  return lines.map((line) => {
    const [name, ...words] = line.split(' ');
    return [name, words.join(' ')];
  });
}

export function preset(name: Preset['name'], options: Omit<Preset, 'kind' | 'name'> = {}): NetworkAction {
  return network({ kind: 'preset', name, ...options });
}

/** Starts one more node from these lines of redis.conf. */
export function addNode(...lines: string[]): NetworkAction {
  return network({ kind: 'add', directives: conf(...lines) });
}

export function shutDown(node: NodeNumber): NetworkAction {
  return network({ kind: 'shutdown', node });
}

export function kill(node: NodeNumber): NetworkAction {
  return network({ kind: 'kill', node });
}

export function cutPower(node: NodeNumber, tear?: number): NetworkAction {
  return network({ kind: 'cut-power', node, tear });
}

/** With lines of redis.conf, they replace those that the node had. */
export function restart(node: NodeNumber, ...lines: string[]): NetworkAction {
  return network({ kind: 'restart', node, directives: lines.length > 0 ? conf(...lines) : undefined });
}

export function pause(node: NodeNumber): NetworkAction {
  return network({ kind: 'pause', node });
}

export function resume(node: NodeNumber): NetworkAction {
  return network({ kind: 'resume', node });
}

export function partition(nodes: NodeNumber[], { withWriter = false } = {}): NetworkAction {
  return network({ kind: 'partition', nodes, withWriter });
}

export function heal(): NetworkAction {
  return network({ kind: 'heal' });
}

export function delay(node: NodeNumber, ms: number): NetworkAction {
  return network({ kind: 'delay', node, ms });
}

export function attach(client: number, node: NodeNumber, routing?: Routing): NetworkAction {
  return network({ kind: 'attach', client, node, routing });
}

export function startWriter(
  everyMs: number,
  routing: Routing = 'direct',
  node: NodeNumber = 1,
): NetworkAction {
  return network({ kind: 'start-writer', everyMs, routing, node });
}

export function stopWriter(): NetworkAction {
  return network({ kind: 'stop-writer' });
}

/** Lets time pass until any milestone, or one of this kind. */
export function nextEvent(until?: string): NetworkAction {
  return network({ kind: 'next-event', until });
}
