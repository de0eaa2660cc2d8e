import { Fragment, type ReactNode, useEffect, useMemo, useState } from 'react';
import { commandCalledBy } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { formatReply } from '../../engine/protocol/format-reply';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import type { Session } from '../state/session';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { exampleOf } from './examples';
import { MESSAGES } from './messages';
import styles from './Reference.module.css';

export const SEED = 305;

/** Gives the text of each line's replies. One that comes late, to a blocked client, belongs to that client's last line. */
async function runExample(session: Session, command: CommandDeclaration): Promise<string[]> {
  const example = exampleOf(command);
  // The stage plays the command that the page is about, not the lines that prepare it or check on it.
  const featured = example.findLastIndex(({ action }) => commandCalledBy(action.argv) === command);
  void session.load({ seed: SEED });
  const outcomes = await Promise.all(
    example.map(({ action, line }, index) => session.perform(action, { line, play: index === featured })),
  );
  const replies = example.map((): string[] => []);
  for (const [index, outcome] of outcomes.entries()) {
    for (const { client, reply, protocol } of outcome?.deliveries ?? []) {
      const asker = example.slice(0, index + 1).findLastIndex(({ action }) => action.client === client);
      replies[asker].push(formatReply(reply, protocol, { argv: example[asker].action.argv, readable: true }));
    }
  }
  return replies.map((texts) => texts.join('\n'));
}

export function Example({ command }: { command: CommandDeclaration }): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const example = useMemo(() => exampleOf(command), [command]);
  const [replies, setReplies] = useState<string[]>([]);
  const namesClients = example.some(({ action }) => action.client !== 1);

  useEffect(() => {
    void runExample(session, command).then(setReplies);
  }, [session, command]);

  function runAgain(): void {
    session.showPane('stage');
    void runExample(session, command).then(setReplies);
  }

  if (example.length === 0) return <p className={styles.muted}>{text.noExample}</p>;
  return (
    <>
      <h2>{text.example}</h2>
      <div className={styles.example}>
        {example.map(({ line, action: { client = 1 } }, index) => (
          <Fragment key={index}>
            <button onClick={() => session.setDraft(line, client)}>
              {namesClients && <small>{text.client(client)}</small>}
              <code>{line}</code>
            </button>
            <samp>{replies.at(index)}</samp>
          </Fragment>
        ))}
      </div>
      <p className={styles.muted}>{text.scratch}</p>
      <Button onClick={runAgain}>
        <Icon name="replay" /> {text.run}
      </Button>
    </>
  );
}
