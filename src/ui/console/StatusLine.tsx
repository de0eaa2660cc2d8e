import { lazy, type ReactNode, Suspense } from 'react';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { summaryOf } from '../../engine/catalog/summaries/summary';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { MESSAGES } from './messages';
import type { LineEditor, Menu, Search } from './use-line-editor';
import { useSummaries } from './use-summaries';

const InputNotice = lazy(() => import('./InputNotice'));

const CANDIDATES_PER_PAGE = 8;

interface StatusLineProps {
  editor: LineEditor;
  command: CommandDeclaration | undefined;
}

/** What the command being typed does, or else what the last key did. */
export function StatusLine({
  editor: { line, notice, choose, release },
  command,
}: StatusLineProps): ReactNode {
  const messages = useMessages(MESSAGES);
  const summaries = useSummaries(line !== '');
  if (notice?.kind === 'menu') return <Candidates menu={notice} choose={choose} />;
  if (notice?.kind === 'no-keys') return <span role="alert">{messages.noKeys}</span>;
  if (notice?.kind === 'search') return <Matches search={notice} choose={choose} />;
  if (notice?.kind === 'held' || notice?.kind === 'refused') {
    return (
      <Suspense>
        <InputNotice notice={notice} release={release} />
      </Suspense>
    );
  }
  if (command === undefined || summaries === null)
    return (
      <span className={styles.keys} data-reminder>
        {messages.keys}
      </span>
    );
  const [summary, complexity] = summaryOf(command, summaries);
  const { deprecated } = command;
  const details = [complexity, deprecated && messages.deprecated(deprecated.since, deprecated.use)];
  return (
    <>
      <span className={styles.summary}>{summary}</span>
      {details.map((detail) => detail && ` · ${detail}`)}
    </>
  );
}

function Matches({ search, choose }: { search: Search; choose: LineEditor['choose'] }): ReactNode {
  const messages = useMessages(MESSAGES);
  const { candidates, chosen } = search;
  return (
    <span role="status" className={styles.matches}>
      <span className={styles.summary}>{messages.search(chosen + 1, candidates.length)}</span>
      {candidates.length > 0 && (
        <button
          type="button"
          className={styles.candidate}
          aria-pressed
          onClick={() => choose(search, chosen)}
        >
          {candidates[chosen]}
        </button>
      )}
      <span>{messages.searchKeys}</span>
    </span>
  );
}

function Candidates({ menu, choose }: { menu: Menu; choose: LineEditor['choose'] }): ReactNode {
  const messages = useMessages(MESSAGES);
  const first = menu.chosen - (menu.chosen % CANDIDATES_PER_PAGE);
  const later = menu.candidates.length - first - CANDIDATES_PER_PAGE;
  return (
    <>
      {menu.candidates.slice(first, first + CANDIDATES_PER_PAGE).map((candidate, index) => (
        <button
          key={candidate}
          type="button"
          tabIndex={-1}
          className={styles.candidate}
          aria-pressed={first + index === menu.chosen}
          // The focus stays in the input.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => choose(menu, first + index)}
        >
          {candidate}
        </button>
      ))}
      {later > 0 && messages.more(later)}
    </>
  );
}
