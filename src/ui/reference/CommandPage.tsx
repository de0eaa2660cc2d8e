import { type ReactNode, useEffect } from 'react';
import { categoriesOf } from '../../engine/catalog/categories';
import { commandCalledBy, subcommandsOf, titleOf } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { summaryOf } from '../../engine/catalog/summaries/summary';
import { syntaxOf } from '../console/language/diagnose';
import { useLanguage, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import type { Session } from '../state/session';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { CommandList } from './CommandList';
import { exampleOf } from './examples';
import { MESSAGES } from './messages';
import styles from './Reference.module.css';
import { SUMMARIES } from './search';

export const SEED = 305;

/** The stage plays the command that the page is about, not the lines that prepare it or check on it. */
function runExample(session: Session, command: CommandDeclaration): void {
  const example = exampleOf(command);
  const featured = example.findLast(({ action }) => commandCalledBy(action.argv) === command);
  void session.load({ seed: SEED });
  for (const each of example) void session.perform(each.action, { line: each.line, play: each === featured });
}

function Example({ command }: { command: CommandDeclaration }): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const example = exampleOf(command);
  const namesClients = example.some(({ action }) => action.client !== 1);
  if (example.length === 0) return <p className={styles.muted}>{text.noExample}</p>;
  return (
    <>
      <h2>{text.example}</h2>
      <div className={styles.example}>
        {example.map(({ line, action: { client = 1 } }, index) => (
          <button key={index} onClick={() => session.setDraft(line, client)}>
            {namesClients && <small>{text.client(client)}</small>}
            <code>{line}</code>
          </button>
        ))}
      </div>
      <p className={styles.muted}>{text.scratch}</p>
      <Button
        onClick={() => {
          session.showPane('stage');
          runExample(session, command);
        }}
      >
        <Icon name="replay" /> {text.run}
      </Button>
    </>
  );
}

export function CommandPage({ command }: { command: CommandDeclaration }): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const [summary, complexity] = summaryOf(command, SUMMARIES[useLanguage()]);
  const subcommands = subcommandsOf(command);
  const { since, deprecated, internal } = command;
  const categories = categoriesOf(command).map((category) => `@${category}`);
  const facts = [
    [text.complexity, complexity],
    [text.since, since],
    [text.categories, categories.join(' ')],
  ];

  useEffect(() => runExample(session, command), [session, command]);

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
        <Example command={command} />
      ) : (
        <>
          <h2>{text.subcommands}</h2>
          <CommandList commands={subcommands} />
        </>
      )}
    </article>
  );
}
