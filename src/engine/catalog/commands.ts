import type { Bytes } from '../base/bytes';
import type { CommandDeclaration } from './declaration';
import { ACL_COMMANDS } from './groups/acl';
import { BITMAP_COMMANDS } from './groups/bitmap';
import { CLUSTER_COMMANDS } from './groups/cluster';
import { CONNECTION_COMMANDS } from './groups/connection';
import { GENERIC_COMMANDS } from './groups/generic';
import { GEO_COMMANDS } from './groups/geo';
import { HASH_COMMANDS } from './groups/hash';
import { HYPERLOGLOG_COMMANDS } from './groups/hyperloglog';
import { INTROSPECTION_COMMANDS } from './groups/introspection';
import { LIST_COMMANDS } from './groups/list';
import { PUBSUB_COMMANDS } from './groups/pubsub';
import { SCRIPTING_COMMANDS } from './groups/scripting';
import { SENTINEL_COMMANDS } from './groups/sentinel';
import { SERVER_COMMANDS } from './groups/server';
import { SET_COMMANDS } from './groups/set';
import { SORTED_SET_COMMANDS } from './groups/sorted-set';
import { STREAM_COMMANDS } from './groups/stream';
import { STRING_COMMANDS } from './groups/string';
import { TRANSACTIONS_COMMANDS } from './groups/transactions';

/** Every command and subcommand of Redis 7.0.15. A container comes before its subcommands. */
export const COMMANDS: readonly CommandDeclaration[] = [
  ...ACL_COMMANDS,
  ...BITMAP_COMMANDS,
  ...CLUSTER_COMMANDS,
  ...CONNECTION_COMMANDS,
  ...GENERIC_COMMANDS,
  ...GEO_COMMANDS,
  ...HASH_COMMANDS,
  ...HYPERLOGLOG_COMMANDS,
  ...INTROSPECTION_COMMANDS,
  ...LIST_COMMANDS,
  ...PUBSUB_COMMANDS,
  ...SCRIPTING_COMMANDS,
  ...SERVER_COMMANDS,
  ...SET_COMMANDS,
  ...SORTED_SET_COMMANDS,
  ...STREAM_COMMANDS,
  ...STRING_COMMANDS,
  ...TRANSACTIONS_COMMANDS,
];

/** With those that only a Sentinel has. */
export const KNOWN_COMMANDS: readonly CommandDeclaration[] = [...COMMANDS, ...SENTINEL_COMMANDS];

const BY_NAME = new Map(KNOWN_COMMANDS.map((command) => [command.name, command]));

const SUBCOMMANDS = new Map<string, CommandDeclaration[]>();
for (const command of KNOWN_COMMANDS.filter(isSubcommand)) {
  const [container] = command.name.split('|');
  SUBCOMMANDS.set(container, [...(SUBCOMMANDS.get(container) ?? []), command]);
}

export function isSubcommand(command: CommandDeclaration): boolean {
  return command.name.includes('|');
}

export function subcommandsOf(command: CommandDeclaration): readonly CommandDeclaration[] {
  return SUBCOMMANDS.get(command.name) ?? [];
}

/** Looks up `get` or `config|get`, in any letter case. */
export function commandNamed(name: Bytes): CommandDeclaration | undefined {
  return BY_NAME.get(name.toLowerCase());
}

/** The command that these arguments call. A container with nothing after it stands for itself. */
export function commandCalledBy(argv: readonly Bytes[]): CommandDeclaration | undefined {
  const command = argv.length > 0 ? commandNamed(argv[0]) : undefined;
  if (command === undefined || isSubcommand(command)) return undefined;
  return argv.length > 1 && SUBCOMMANDS.has(command.name)
    ? commandNamed(`${command.name}|${argv[1]}`)
    : command;
}

/** As a person writes it: `CONFIG GET`. */
export function titleOf(command: CommandDeclaration): string {
  return command.name.replace('|', ' ').toUpperCase();
}

export function acceptsArgumentCount({ arity }: CommandDeclaration, count: number): boolean {
  return arity < 0 ? count >= -arity : count === arity;
}
