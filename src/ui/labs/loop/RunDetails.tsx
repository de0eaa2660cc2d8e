import type { ReactNode } from 'react';
import type { Failure, PhaseKind, Summary } from '../../../engine/labs/loop/picture';
import { formatPercent, useLanguage, useMessages } from '../../i18n';
import { displayBytes } from '../../views/kit';
import { commandLabel, formatMicros } from './labels';
import styles from './Loop.module.css';
import { MESSAGES } from './messages';
import { MEANING_OF, TRACE_WORDS } from './trace-words';

const LEAST_LISTED_SHARE = 0.005;

function Detail({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** What else is known of the run that is drawn. */
export function RunDetails({ summary }: { summary: Summary }): ReactNode {
  const language = useLanguage();
  const text = useMessages(MESSAGES);
  const words = useMessages(TRACE_WORDS);
  const { failures, firstError, slowLog, guestReplies, mainThread, endedAt, calls, settings } = summary;
  const shares = Object.entries(mainThread)
    .map(([kind, micros]) => ({ kind: kind as PhaseKind, share: micros / endedAt }))
    .filter(({ share }) => share >= LEAST_LISTED_SHARE)
    .sort((first, second) => second.share - first.share);

  return (
    <div className={styles.details}>
      {Object.keys(failures).length > 0 && (
        <Detail title={text.failed}>
          {Object.entries(failures).map(([failure, count]) => (
            <p key={failure} data-failed="true">
              {text.failures[failure as Failure](count)}
            </p>
          ))}
          {firstError && <pre>{displayBytes(firstError)}</pre>}
        </Detail>
      )}
      <Detail title="SLOWLOG">
        {slowLog.length === 0 && <p>{text.slowLogEmpty(formatMicros(settings.slowlogMicros, language))}</p>}
        {slowLog.map(({ id, micros, argv }) => (
          <p key={id}>
            <b>{formatMicros(micros, language)}</b> <code>{commandLabel(argv)}</code>
          </p>
        ))}
      </Detail>
      {guestReplies.length > 0 && (
        <Detail title={text.yourReplies}>
          {guestReplies.map(({ argv, printed, calls: count }, place) => (
            <pre key={place}>
              <b>{commandLabel(argv)}</b> {count > 1 && <i>({text.lastOf(count)})</i>}
              {'\n'}
              {printed ?? text.noReply}
            </pre>
          ))}
        </Detail>
      )}
      <Detail title={text.timeSpent}>
        <div className={styles.shares} aria-hidden="true">
          {shares.map(({ kind, share }) => (
            <span key={kind} data-meaning={MEANING_OF[kind] ?? undefined} style={{ flexGrow: share }} />
          ))}
        </div>
        <p>{shares.map(({ kind, share }) => `${words.phases[kind]} ${formatPercent(share)}`).join(' · ')}</p>
        <p>{text.calls(summary.commandsExecuted, calls.read, calls.write)}</p>
      </Detail>
    </div>
  );
}
