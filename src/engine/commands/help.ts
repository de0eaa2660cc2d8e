import { CommandError } from '../base/errors';
import { commandNamed, titleOf } from '../catalog/commands';
import { helpLines } from '../catalog/replies/docs-reply';
import { type Reply, status } from '../protocol/reply';
import type { Call } from '../server/call';

/** The reply of a HELP subcommand, in Redis's frame. Each usage line is followed by indented text. */
export function helpReply(call: Call, lines: readonly string[]): Reply {
  const [container] = titleOf(call.command.declaration).split(' ');
  const heading = `${container} <subcommand> [<arg> [value] [opt] ...]. Subcommands are:`;
  return [heading, ...lines, 'HELP', '    Prints this help.'].map(status);
}

/** A HELP subcommand that is made from the declarations of its container. */
export function catalogHelp(call: Call): Reply {
  return helpReply(call, helpLines(commandNamed(call.argv[0])!));
}

/** For a subcommand with more arguments than it takes, where its arity sets no upper limit. */
export function subcommandSyntaxError({ argv }: Call): CommandError {
  return new CommandError(
    `ERR unknown subcommand or wrong number of arguments for '${argv[1]}'. Try ${argv[0].toUpperCase()} HELP.`,
  );
}
