import { type ReactNode, useEffect, useRef, useState } from 'react';
import { diagnoseName } from '../console/language/diagnose';
import { useLanguage, useMessages } from '../i18n';
import { createSession } from '../state/sessions';
import { Workbench } from '../workbench/Workbench';
import { CommandList, linkTo } from './CommandList';
import { CommandPage } from './CommandPage';
import { SEED } from './Example';
import { GROUP_ORDER, MESSAGES } from './messages';
import styles from './Reference.module.css';
import { commandOfSlug, searchCommands } from './search';

const session = createSession('reference');

interface IndexProps {
  query: string;
  onQuery: (query: string) => void;
}

function Index({ query, onQuery }: IndexProps): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const found = searchCommands(query);
  const name = query.trim();
  // The name may be that of a later version's command, or of a module's.
  const absence = found.length === 0 && diagnoseName([{ value: name, start: 0, end: 0 }], language);
  return (
    <>
      <h1>{text.title}</h1>
      <input
        className={styles.search}
        type="search"
        aria-label={text.search}
        placeholder={text.search}
        autoFocus={matchMedia('(pointer: fine)').matches}
        spellCheck={false}
        value={query}
        onChange={(event) => onQuery(event.target.value)}
        onKeyDown={({ key, nativeEvent }) => {
          if (key === 'Enter' && !nativeEvent.isComposing && found.length > 0)
            location.hash = linkTo(found[0]);
        }}
      />
      <p className={styles.muted} aria-live="polite">
        {absence ? absence.message : text.found(found.length)}
      </p>
      {name !== '' && <CommandList commands={found} />}
      {name === '' &&
        GROUP_ORDER.map((group) => (
          <details key={group} className={styles.group} open={group === GROUP_ORDER[0]}>
            <summary>{text.groups[group]}</summary>
            <CommandList commands={found.filter((command) => command.group === group)} />
          </details>
        ))}
    </>
  );
}

export function ReferencePage({ slug }: { slug: string | undefined }): ReactNode {
  const text = useMessages(MESSAGES);
  const command = slug === undefined ? undefined : commandOfSlug(slug);
  // An address that names no command is taken as a search.
  const [typed, setTyped] = useState<string | null>(null);
  const query = typed ?? (command ? '' : (slug ?? ''));
  const top = useRef<HTMLDivElement>(null);

  useEffect(() => {
    session.showPane('side');
    top.current!.closest('aside')!.scrollTop = 0;
    if (!session.store.getState().loaded) void session.load({ seed: SEED });
  }, [command]);

  return (
    <Workbench session={session} sideTitle={text.title}>
      <div ref={top} className={styles.reference}>
        {command ? <CommandPage command={command} /> : <Index query={query} onQuery={setTyped} />}
      </div>
    </Workbench>
  );
}
