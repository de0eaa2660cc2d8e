import { OK, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import type { Server } from '../../server/server';

/** DEBUG is one command that reads its own subcommands. */
export interface DebugSubcommand {
  /** The fewest and the most arguments after its name. */
  readonly takes: readonly [min: number, max: number];
  /** For DEBUG HELP, which leaves out those that are refused. */
  readonly help?: readonly [usage: string, purpose: string];
  run(call: Call): Reply;
}

/** By lower-case name. */
export type DebugSubcommands = Readonly<Record<string, DebugSubcommand>>;

/** A subcommand that takes 0 or 1. As with C's `atoi`, anything that is not a number is 0. */
export function debugSwitch(
  purpose: string,
  set: (server: Server, isOn: boolean) => unknown,
): DebugSubcommand {
  return {
    takes: [1, 1],
    help: ['<0|1>', purpose],
    run({ argv, server }) {
      set(server, (parseInt(argv[2], 10) || 0) !== 0);
      return OK;
    },
  };
}
