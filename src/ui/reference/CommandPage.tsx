import type { ReactNode } from 'react';
import { categoriesOf } from '../../engine/catalog/categories';
import { subcommandsOf, titleOf } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { summaryOf } from '../../engine/catalog/summaries/summary';
import { syntaxOf } from '../console/language/diagnose';
import { useLanguage, useMessages } from '../i18n';
import { Icon } from '../widgets/Icon';
import { CommandList } from './CommandList';
import { Example } from './Example';
import { MESSAGES } from './messages';
import styles from './Reference.module.css';
import { SUMMARIES } from './search';

export function CommandPage({ command }: { command: CommandDeclaration }): ReactNode {
  const text = useMessages(MESSAGES);
  const [summary, complexity] = summaryOf(command, SUMMARIES[useLanguage()]);
  const subcommands = subcommandsOf(command);
  const { since, deprecated, internal } = command;
  const categories = categoriesOf(command).map((category) => `@${category}`);
  const facts = [
    [text.complexity, complexity],
    [text.since, since],
    [text.categories, categories.join(' ')],
  ];

  return (
    <article className={styles.command}>
      <a className={styles.back} href="#/reference">
        <Icon name="back" /> {text.all}
      </a>
      <h1>{titleOf(command)}</h1>
      <p>{summary}</p>
      <code className={styles.syntax}>{syntaxOf(command)}</code>
      {deprecated && <p className={styles.warning}>{text.deprecated(deprecated.since, deprecated.use)}</p>}
      {internal && <p className={styles.warning}>{text.internal}</p>}
      <dl className={styles.facts}>
        {facts
          .filter(([, value]) => value)
          .map(([term, value]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
      {subcommands.length === 0 ? (
        <Example key={command.name} command={command} />
      ) : (
        <>
          <h2>{text.subcommands}</h2>
          <CommandList commands={subcommands} />
        </>
      )}
    </article>
  );
}
