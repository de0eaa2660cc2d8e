import type { ReactNode } from 'react';
import { titleOf } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { formatGrammar, grammarOf } from '../../engine/catalog/grammar';
import { type Summaries, summaryOf } from '../../engine/catalog/summaries/summary';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { commandsOfTopic, GROUPS } from './language/help-topics';
import { MESSAGES } from './messages';
import { useSummaries } from './use-summaries';

export function Help({ topic }: { topic: string }): ReactNode {
  const messages = useMessages(MESSAGES);
  const summaries = useSummaries(topic !== '');
  if (topic === '') return <GeneralHelp />;
  const commands = commandsOfTopic(topic);
  if (commands.length === 0) return <div className={styles.muted}>{messages.noHelp(topic)}</div>;
  return commands.map((command) => (
    <CommandHelp key={command.name} command={command} summaries={summaries} brief={commands.length > 1} />
  ));
}

function GeneralHelp(): ReactNode {
  const messages = useMessages(MESSAGES);
  return (
    <Facts
      facts={[
        ['help set', messages.helpCommand],
        ['help @hash', messages.helpGroup],
        ['clear', messages.helpClear],
        [messages.groups, GROUPS.map((group) => `@${group}`).join(' ')],
        [messages.shortcuts, messages.keys],
      ]}
    />
  );
}

interface CommandHelpProps {
  command: CommandDeclaration;
  summaries: Summaries | null;
  brief: boolean;
}

function CommandHelp({ command, summaries, brief }: CommandHelpProps): ReactNode {
  const messages = useMessages(MESSAGES);
  const [summary, complexity] = summaries ? summaryOf(command, summaries) : [];
  const { since, deprecated } = command;
  const age = deprecated ? `${since} · ${messages.deprecated(deprecated.since, deprecated.use)}` : since;
  return (
    <div className={styles.help}>
      <strong>{titleOf(command)}</strong>{' '}
      <span className={styles.muted}>{formatGrammar(grammarOf(command))}</span>
      {brief ? (
        <div className={styles.brief}>{[summary, complexity].filter(Boolean).join(' · ')}</div>
      ) : (
        <Facts
          facts={[
            [messages.summary, summary],
            [messages.complexity, complexity],
            [messages.since, age],
            [messages.group, `@${command.group}`],
          ]}
        />
      )}
    </div>
  );
}

function Facts({ facts }: { facts: [string, string | undefined][] }): ReactNode {
  return (
    <dl className={styles.facts}>
      {facts
        .filter(([, text]) => text !== undefined)
        .map(([term, text]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{text}</dd>
          </div>
        ))}
    </dl>
  );
}
