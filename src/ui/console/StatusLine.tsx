import type { ReactNode } from 'react';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { summaryOf } from '../../engine/catalog/summaries/summary';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { fixed } from './language/doubts';
import { INPUT_MESSAGES } from './language/input-messages';
import { MESSAGES } from './messages';
import type { Held, LineEditor, Menu, Search } from './use-line-editor';
import { useSummaries } from './use-summaries';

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
  const inputMessages = useMessages(INPUT_MESSAGES);
  const summaries = useSummaries(line !== '');
  if (notice?.kind === 'menu') return <Candidates menu={notice} choose={choose} />;
  if (notice?.kind === 'no-keys') return <span role="alert">{messages.noKeys}</span>;
  if (notice?.kind === 'search') return <Matches search={notice} choose={choose} />;
  if (notice?.kind === 'held') return <Doubtful held={notice} release={release} />;
  if (notice?.kind === 'refused') {
    return (
      <span role="alert" className={styles.error}>
        {inputMessages.refusal(notice.refusal)}
      </span>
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

function Doubtful({ held, release }: { held: Held; release: LineEditor['release'] }): ReactNode {
  const messages = useMessages(INPUT_MESSAGES);
  const doubtful = held.commands.filter(({ doubts }) => doubts.length > 0);
  const kinds = new Set(doubtful.flatMap(({ doubts }) => doubts.map(({ kind }) => kind)));
  return (
    <div className={styles.doubt}>
      <span role="alert">
        {held.commands.length > 1 && messages.atLine(doubtful[0].row + 1)}
        {[...kinds].map((kind) => messages.causes[kind]).join(' ')}
      </span>
      <span className={styles.meant}>
        <code>{fixed(doubtful[0])}</code>
        {doubtful.length > 1 && messages.moreLines(doubtful.length - 1)}
      </span>
      <button type="button" data-primary onClick={() => release(held, true)}>
        {messages.fixAndRun}
      </button>
      <button type="button" onClick={() => release(held, false)}>
        {messages.runAsIs} <kbd aria-hidden>↵</kbd>
      </button>
    </div>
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
