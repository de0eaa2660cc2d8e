import type { NodeNumber } from '../../engine/world/network/move';

/** Nodes go by their IP addresses, as they do in Redis's logs and replies. */
export function nodeName(number: NodeNumber): string {
  return `10.0.0.${number}`;
}

/** Each node has a machine to itself, so its port says nothing more. */
export function withoutPorts(text: string): string {
  return text.replace(/(10\.0\.0\.\d+):\d+/g, '$1');
}
