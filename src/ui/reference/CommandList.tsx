import type { ReactNode } from 'react';
import { titleOf } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { summaryOf } from '../../engine/catalog/summaries/summary';
import { useLanguage } from '../i18n';
import styles from './Reference.module.css';
import { slugOf, SUMMARIES } from './search';

export function linkTo(command: CommandDeclaration): string {
  return `#/reference/${slugOf(command)}`;
}

export function CommandList({ commands }: { commands: readonly CommandDeclaration[] }): ReactNode {
  const summaries = SUMMARIES[useLanguage()];
  return (
    <ul className={styles.list}>
      {commands.map((command) => (
        <li key={command.name}>
          <a href={linkTo(command)}>
            <code>{titleOf(command)}</code> <span>{summaryOf(command, summaries)[0]}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
