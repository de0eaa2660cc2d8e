import type { Bytes } from '../base/bytes';
import type { Client } from './client';
import type { Command } from './command-table';

/** What the rest of a server asks of its cluster. */
export interface ClusterMode {
  /** The redirection or error for a request that this node must not serve, or null. */
  route(client: Client, command: Command, argv: readonly Bytes[]): Bytes | null;
  /** The same for a command that a script calls. A script cannot follow a redirection, so it gets an error. */
  routeInScript(
    client: Client,
    command: Command,
    argv: readonly Bytes[],
    maySpanSlots: boolean,
  ): Bytes | null;
  /** Passes a message on to the subscribers of other nodes. */
  relay(channel: Bytes, message: Bytes, isSharded: boolean): void;
}

export function isRoutingError(text: Bytes): boolean {
  return /^(MOVED|ASK|TRYAGAIN|CROSSSLOT|CLUSTERDOWN) /.test(text);
}
