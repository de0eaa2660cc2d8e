import type { ReactNode } from 'react';
import type { KeyFacts, KeyRow } from '../../engine/world/key-listing';
import { formatByteSize, formatDuration, formatNumber, useLanguage, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { keyLabel } from '../views/kit';
import styles from './Keys.module.css';
import { MESSAGES } from './messages';

const KEY_COLUMNS = 80;

interface KeyLineProps {
  db: number;
  /** Missing until its page has arrived. */
  row: KeyRow | undefined;
  index: number;
  tracksFrequency: boolean;
}

function Ttl({ ttlMs }: Pick<KeyFacts, 'ttlMs'>): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  if (ttlMs === null) return '–';
  return ttlMs < 0 ? <em title={text.deadHint}>{text.dead}</em> : formatDuration(ttlMs, language);
}

export function KeyLine({ db, row, index, tracksFrequency }: KeyLineProps): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const session = useSession();
  const line = { role: 'row', className: styles.line, 'aria-rowindex': index + 2 };
  if (!row) return <div {...line} aria-busy />;
  const { key, facts } = row;
  if (!facts) {
    return (
      <div {...line}>
        <s role="cell">{keyLabel(key, KEY_COLUMNS)}</s>
        <em role="cell">{text.gone}</em>
      </div>
    );
  }

  const openValue = (): void => {
    session.player.setFocus({ view: 'value', subject: { kind: 'value', db, key }, chosen: 'subject' });
    session.showPanel(null);
  };
  const openBucket = (): void => {
    session.player.setFocus({ view: 'dict', subject: { kind: 'keyspace', db }, chosen: 'subject' });
    session.player.moveWindow(facts.bucket);
    session.showPanel(null);
  };
  const idle = facts.usage === 0 ? '0' : formatDuration(facts.usage * 1000, language);
  return (
    <div {...line}>
      <span role="cell">
        <button title={text.openValue} onClick={openValue}>
          {keyLabel(key, KEY_COLUMNS)}
        </button>
      </span>
      <span role="cell">{facts.type}</span>
      <span role="cell">{facts.encoding}</span>
      <span role="cell">{formatNumber(facts.length)}</span>
      <span role="cell">
        <Ttl ttlMs={facts.ttlMs} />
      </span>
      <span role="cell">{formatByteSize(facts.bytes)}</span>
      <span role="cell">{tracksFrequency ? facts.usage : idle}</span>
      <span role="cell">
        <button aria-label={text.openBucket(facts.bucket)} onClick={openBucket}>
          {facts.table === 1 && <small>ht[1] </small>}
          {facts.bucket}
        </button>
      </span>
    </div>
  );
}
