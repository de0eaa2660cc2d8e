import { titleOf } from '../catalog/commands';
import { type Reply, status } from '../protocol/reply';
import type { Call } from '../server/call';

/** The reply of a HELP subcommand, in Redis's frame. Each usage line is followed by indented text. */
export function helpReply(call: Call, lines: readonly string[]): Reply {
  const [container] = titleOf(call.command.declaration).split(' ');
  const heading = `${container} <subcommand> [<arg> [value] [opt] ...]. Subcommands are:`;
  return [heading, ...lines, 'HELP', '    Prints this help.'].map(status);
}
