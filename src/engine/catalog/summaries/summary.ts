import type { CommandDeclaration } from '../declaration';

/** What a command does, and how its cost grows where that can be said. */
export type Summary = readonly [text: string, complexity?: string];

/** By command name. Every container's HELP shares the entry `help`. */
export type Summaries = Readonly<Record<string, Summary>>;

export function summaryOf(command: CommandDeclaration, summaries: Summaries): Summary {
  return summaries[command.name.endsWith('|help') ? 'help' : command.name];
}
