import { KNOWN_COMMANDS, titleOf } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { SUMMARIES as ENGLISH } from '../../engine/catalog/summaries/en';
import { summaryOf } from '../../engine/catalog/summaries/summary';
import { SUMMARIES as CHINESE } from '../../engine/catalog/summaries/zh';
import { GROUP_ORDER, MESSAGES } from './messages';

export const SUMMARIES = { en: ENGLISH, zh: CHINESE };

/** Both languages are searched whichever is shown, since people mix them. */
const ENTRIES = GROUP_ORDER.flatMap((group) =>
  KNOWN_COMMANDS.filter((command) => command.group === group),
).map((command) => ({
  command,
  title: titleOf(command).toLowerCase(),
  text: (['en', 'zh'] as const)
    .flatMap((language) => [
      ...summaryOf(command, SUMMARIES[language]),
      MESSAGES[language].groups[command.group],
    ])
    .concat(titleOf(command), command.grammar?.match(/\b[A-Z]{2,}\b/g) ?? [])
    .join(' ')
    .toLowerCase(),
}));

/** The commands that mention every word of the query. A match in the name comes first. */
export function searchCommands(query: string): CommandDeclaration[] {
  const words = query.normalize('NFKC').toLowerCase().match(/\S+/g) ?? [];
  const phrase = words.join(' ');
  const rankOf = (title: string): number =>
    [title === phrase, title.startsWith(phrase), title.includes(phrase), true].indexOf(true);
  return ENTRIES.filter(({ text }) => words.every((word) => text.includes(word)))
    .sort((a, b) => rankOf(a.title) - rankOf(b.title))
    .map(({ command }) => command);
}

/** As it stands in an address: `config-get`. */
export function slugOf({ name }: CommandDeclaration): string {
  return name.replace('|', '-');
}

export function commandOfSlug(slug: string): CommandDeclaration | undefined {
  return KNOWN_COMMANDS.find((command) => slugOf(command) === slug.toLowerCase());
}
