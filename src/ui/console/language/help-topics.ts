import { KNOWN_COMMANDS, titleOf } from '../../../engine/catalog/commands';
import type { CommandDeclaration, CommandGroup } from '../../../engine/catalog/declaration';

export const GROUPS: readonly CommandGroup[] = [...new Set(KNOWN_COMMANDS.map((command) => command.group))];

/** Other spellings that people know from older redis-cli, from TYPE and from ACL categories. */
const GROUP_ALIASES = new Map<string, CommandGroup>([
  ['sorted_set', 'sorted-set'],
  ['sortedset', 'sorted-set'],
  ['zset', 'sorted-set'],
  ['keyspace', 'generic'],
  ['transaction', 'transactions'],
]);

/** The commands that `help @hash`, `help set` or `help config` is about. */
export function commandsOfTopic(topic: string): CommandDeclaration[] {
  if (topic.startsWith('@')) {
    const name = topic.slice(1).toLowerCase();
    return KNOWN_COMMANDS.filter((command) => command.group === (GROUP_ALIASES.get(name) ?? name));
  }
  return KNOWN_COMMANDS.filter((command) => `${titleOf(command)} `.startsWith(`${topic.toUpperCase()} `));
}
