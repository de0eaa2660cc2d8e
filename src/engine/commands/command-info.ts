import type { Bytes } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { globMatches } from '../base/glob';
import { categoriesOf } from '../catalog/categories';
import { acceptsArgumentCount, commandNamed, isSubcommand, subcommandsOf } from '../catalog/commands';
import type { CommandDeclaration } from '../catalog/declaration';
import { hasKeys, type KeyReference, keysOf } from '../catalog/keys';
import { docsReply } from '../catalog/replies/docs-reply';
import { flagsReply, infoReply } from '../catalog/replies/info-reply';
import { mapReply, type Reply } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import { keyword } from './arguments';
import { catalogHelp } from './help';

/** A Sentinel has different ones. */
function offered({ server }: Call): CommandDeclaration[] {
  return server.commands.all.map(({ declaration }) => declaration);
}

function topLevel(call: Call): CommandDeclaration[] {
  return offered(call).filter((command) => !isSubcommand(command));
}

/** Describes the commands named after `COMMAND INFO` or `COMMAND DOCS`, or all. An unknown name gives null. */
function describeEach<Description>(
  call: Call,
  describe: (command: CommandDeclaration, subcommands: readonly CommandDeclaration[]) => Description,
): (Description | null)[] {
  if (call.argv.length > 2) {
    const all = new Set(offered(call));
    return call.argv
      .slice(2)
      .map(commandNamed)
      .map((command) => (command && all.has(command) ? describe(command, subcommandsOf(command)) : null));
  }
  return topLevel(call).map((command) => describe(command, subcommandsOf(command)));
}

function info(call: Call): Reply {
  return describeEach(call, infoReply);
}

function docs(call: Call): Reply {
  const entries = describeEach(call, (command, subcommands) => [
    command.name,
    docsReply(command, subcommands),
  ]);
  return mapReply(entries.flatMap((entry) => entry ?? []));
}

function list(call: Call): Reply {
  return offered(call)
    .filter(parseFilter(call.argv.slice(2)))
    .map((command) => command.name);
}

function parseFilter(options: readonly Bytes[]): (command: CommandDeclaration) => boolean {
  if (options.length === 0) return () => true;
  if (options.length !== 3 || keyword(options[0]) !== 'filterby') throw SYNTAX_ERROR;
  const [, kind, argument] = options;
  switch (keyword(kind)) {
    case 'module':
      return () => false;
    case 'aclcat':
      return (command) => categoriesOf(command).some((category) => category === keyword(argument));
    case 'pattern':
      return (command) => globMatches(argument, command.name, true);
    default:
      throw SYNTAX_ERROR;
  }
}

function reportKeys(describe: (key: Bytes, flags: KeyReference['flags']) => Reply): Handler {
  return (call) => {
    const argv = call.argv.slice(2);
    const command = call.server.commands.calledBy(argv)?.declaration ?? fail('ERR Invalid command specified');
    if (!hasKeys(command)) fail('ERR The command has no key arguments');
    if (!acceptsArgumentCount(command, argv.length))
      fail('ERR Invalid number of arguments specified for command');
    const keys = keysOf(command, argv);
    if (keys.length === 0 && !command.flags.includes('no_mandatory_keys')) {
      fail('ERR Invalid arguments specified for command');
    }
    return keys.map(({ position, flags }) => describe(argv[position], flags));
  };
}

export const COMMAND_INFO_HANDLERS: Handlers = {
  command: info,
  'command|count': (call) => topLevel(call).length,
  'command|docs': docs,
  'command|getkeys': reportKeys((key) => key),
  'command|getkeysandflags': reportKeys((key, flags) => [key, flagsReply(flags)]),
  'command|help': catalogHelp,
  'command|info': info,
  'command|list': list,
};
