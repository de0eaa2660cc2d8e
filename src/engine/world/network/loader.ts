import { NotLoaded } from '../../base/errors';
import type { LoggedAction } from '../simulation';
import type * as Networking from './networking';

/** With these a node reaches beyond itself, ends, or prepares for a restart. */
const NEEDING_COMMANDS = /^(replicaof|slaveof|migrate|shutdown|config rewrite)$/i;

let networking: typeof Networking | null = null;

export function provideNetworking(provided: typeof Networking): void {
  networking = provided;
}

/** Throws `NotLoaded` until the extras are here. */
export function requireNetworking(): typeof Networking {
  if (networking === null) throw new NotLoaded('The network is not loaded');
  return networking;
}

/** A world is one node and nothing else until the first such action. */
export function needsNetwork(action: LoggedAction): boolean {
  if (action.kind !== 'command') return action.kind === 'network';
  const [name, subcommand] = action.argv;
  return NEEDING_COMMANDS.test(/^config$/i.test(name) ? `${name} ${subcommand}` : name);
}
