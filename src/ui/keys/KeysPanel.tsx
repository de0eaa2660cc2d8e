import { type ReactNode, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { VList } from 'virtua';
import type { ValueType } from '../../engine/values/value';
import type { Action } from '../../engine/world/action';
import type { KeyOrder, KeySearch } from '../../engine/world/key-listing';
import { formatNumber, useMessages } from '../i18n';
import { useSession, useSessionState } from '../state/hooks';
import { keyLabel } from '../views/kit';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Notice } from '../widgets/Notice';
import { Select } from '../widgets/Select';
import { browserOf, patternFor, type Sorting } from './browser';
import { KeyLine } from './KeyLine';
import styles from './Keys.module.css';
import { MESSAGES } from './messages';
import { useKeyPage } from './use-key-page';
import { VALUE_TYPES } from './value-types';

const ROW_HEIGHT = 28;
/** A page holds the block of rows that is scrolled to, one before it and two after. */
const BLOCK_ROWS = 40;
/** Browsers cap an element's height, Firefox at about 17 million pixels, so a long list comes in stretches. */
const STRETCH_ROWS = 100_000;
/** More keys than this come in the order of their buckets until a column is chosen, since that needs no sort. */
const MOST_SORTED_UNASKED = 20_000;

const EXAMPLE: Action[] = VALUE_TYPES.map((type, index) => ({
  kind: 'fill',
  prefix: `sample:${type}:`,
  count: 3,
  type,
  valueBytes: 20,
  ttlMs: index % 2 === 0 ? undefined : 600_000,
}));

const HINTS = { ttl: 'PTTL', bytes: 'MEMORY USAGE', usage: 'OBJECT IDLETIME', encoding: 'OBJECT ENCODING' };

function Heading({ sorting, tracksFrequency }: { sorting: Sorting; tracksFrequency: boolean }): ReactNode {
  const text = useMessages(MESSAGES);
  const browser = browserOf(useSession());
  const sortable = (order: KeyOrder, label: string, hint?: string): ReactNode => {
    const isSorted = order === sorting.order;
    const descending = isSorted ? !sorting.descending : order === 'bytes' || order === 'usage';
    const direction = sorting.descending ? 'descending' : 'ascending';
    return (
      <span role="columnheader" aria-sort={isSorted ? direction : undefined}>
        <button title={hint} onClick={() => browser.setState({ sorting: { order, descending } })}>
          {label}
          {isSorted && <Icon name={sorting.descending ? 'down' : 'up'} />}
        </button>
      </span>
    );
  };
  const { columns } = text;
  return (
    <div role="row" aria-rowindex={1} className={`${styles.line} ${styles.heading}`}>
      {sortable('key', columns.key)}
      <span role="columnheader">{columns.type}</span>
      <span role="columnheader" title={HINTS.encoding}>
        {columns.encoding}
      </span>
      <span role="columnheader">{columns.length}</span>
      {sortable('ttl', columns.ttl, HINTS.ttl)}
      {sortable('bytes', columns.bytes, HINTS.bytes)}
      {tracksFrequency
        ? sortable('usage', text.frequency, 'OBJECT FREQ')
        : sortable('usage', columns.usage, HINTS.usage)}
      {sortable('bucket', columns.bucket)}
    </div>
  );
}

function StretchPicker(props: {
  matches: number;
  first: number;
  onPick: (first: number) => void;
}): ReactNode {
  const text = useMessages(MESSAGES);
  const starts = Array.from(
    { length: Math.ceil(props.matches / STRETCH_ROWS) },
    (_, index) => index * STRETCH_ROWS,
  );
  if (starts.length < 2) return null;
  return (
    <Select
      aria-label={text.stretch}
      value={props.first}
      onChange={(event) => props.onPick(Number(event.target.value))}
    >
      {starts.map((start) => (
        <option key={start} value={start}>
          {formatNumber(start + 1)}–{formatNumber(Math.min(start + STRETCH_ROWS, props.matches))}
        </option>
      ))}
    </Select>
  );
}

function Filters(): ReactNode {
  const text = useMessages(MESSAGES);
  const browser = browserOf(useSession());
  const { text: typed, type } = useStore(browser);
  return (
    <>
      <input
        type="search"
        aria-label={text.search}
        placeholder={text.placeholder}
        autoCapitalize="off"
        spellCheck={false}
        maxLength={200}
        value={typed}
        onChange={(event) => browser.setState({ text: event.target.value })}
      />
      <Select
        aria-label={text.columns.type}
        value={type ?? ''}
        onChange={(event) => browser.setState({ type: (event.target.value || null) as ValueType | null })}
      >
        <option value="">{text.allTypes}</option>
        {VALUE_TYPES.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </>
  );
}

/** The keys of the selected database. Only the rows near the screen ever leave the worker. */
export default function KeysPanel(): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const browser = browserOf(session);
  const { text: typed, type, sorting, edition } = useStore(browser);
  const db = useSessionState(({ status }) => status.db);
  const isEmpty = useSessionState(({ status }) => status.keyCount === 0);
  const isLarge = useSessionState(({ status }) => status.keyCount > MOST_SORTED_UNASKED);
  const search = useMemo<KeySearch>(
    () => ({
      db,
      type,
      pattern: patternFor(typed),
      order: isLarge ? 'bucket' : 'key',
      descending: false,
      ...sorting,
    }),
    [db, type, typed, sorting, isLarge],
  );
  const listName = JSON.stringify(search);
  const [scrolled, setScrolled] = useState({ listName, first: 0, block: 0 });
  const { first, block } = scrolled.listName === listName ? scrolled : { first: 0, block: 0 };
  const start = first + Math.max(0, block - 1) * BLOCK_ROWS;
  const { page, progress } = useKeyPage(
    useMemo(() => ({ search, edition, start, count: 4 * BLOCK_ROWS }), [search, edition, start]),
  );
  const matches = page?.matches ?? 0;
  if (first > 0 && first >= matches) setScrolled({ listName, first: 0, block: 0 });
  const tracksFrequency = page?.tracksFrequency ?? false;

  const scroll = (offset: number): void => {
    const reached = Math.floor(offset / ROW_HEIGHT / BLOCK_ROWS);
    if (reached !== block) setScrolled({ listName, first, block: reached });
  };

  if (isEmpty) {
    return (
      <div className={styles.keys}>
        <Notice>
          <p>{text.empty(db)}</p>
          {session.id !== 'lesson' && (
            <Button variant="primary" onClick={() => void session.run(EXAMPLE)}>
              {text.example}
            </Button>
          )}
        </Notice>
      </div>
    );
  }
  return (
    <div className={styles.keys}>
      <div className={styles.tools}>
        <Filters />
        <StretchPicker
          matches={matches}
          first={first}
          onPick={(picked) => setScrolled({ listName, first: picked, block: 0 })}
        />
        {progress !== null && <progress aria-label={text.listing} value={progress} />}
        {progress === null && page && <span role="status">{text.matches(matches)}</span>}
        {page?.isStale && (
          <Button onClick={() => browser.setState({ edition: edition + 1 })}>{text.refresh}</Button>
        )}
      </div>
      <div className={styles.scroller}>
        <div
          role="table"
          aria-label={text.columns.key}
          aria-rowcount={matches + 1}
          aria-busy={progress !== null}
          className={styles.table}
        >
          <Heading sorting={search} tracksFrequency={tracksFrequency} />
          {page && matches === 0 && <p>{text.noMatch(keyLabel(search.pattern, 60))}</p>}
          <VList
            key={`${listName} ${first}`}
            role="rowgroup"
            className={styles.rows}
            data={{ length: Math.max(0, Math.min(matches - first, STRETCH_ROWS)) }}
            itemSize={ROW_HEIGHT}
            onScroll={scroll}
          >
            {(_, index) => (
              <KeyLine
                db={db}
                index={first + index}
                row={page?.rows[first + index - page.start]}
                tracksFrequency={tracksFrequency}
              />
            )}
          </VList>
        </div>
      </div>
    </div>
  );
}
