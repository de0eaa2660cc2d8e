import type { ReactNode } from 'react';
import type { LoopPicture, Summary } from '../../../engine/labs/loop/picture';
import { formatNumber, formatPercent, useLanguage, useMessages } from '../../i18n';
import { formatMicros } from './labels';
import styles from './Loop.module.css';
import { MESSAGES } from './messages';
import { changesFrom, describeSettings } from './setting-words';

/** With more changes than this, a run is a new experiment, and is told from the defaults. */
const MOST_CHANGES_IN_A_VARIANT = 2;

/** The latest runs, newest first, each named by what was changed for it. */
export function RunsTable({
  picture,
  onShow,
}: {
  picture: LoopPicture;
  onShow(number: number): void;
}): ReactNode {
  const language = useLanguage();
  const text = useMessages(MESSAGES);
  const { runs, shown, form } = picture;
  const fastest = Math.max(1, ...runs.map(({ commandsPerSecond }) => commandsPerSecond));

  const nameOf = ({ settings }: Summary, before: Summary | undefined): string => {
    const changes = before && changesFrom(before.settings, settings);
    if (changes && Object.keys(changes).length <= MOST_CHANGES_IN_A_VARIANT) {
      return describeSettings(changes, language) || text.sameAgain;
    }
    const { guestCommands, ...others } = changesFrom(form.defaults, settings);
    return describeSettings(guestCommands ? { guestCommands, ...others } : others, language) || text.usual;
  };

  const rows = runs.map((run, place) => {
    const { number, latency, commandsPerSecond, failures, busyShare } = run;
    const name = nameOf(run, runs[place - 1]);
    const failed = Object.values(failures).reduce((sum, count) => sum + count, 0);
    return (
      <tr key={number}>
        <th scope="row">
          <button
            type="button"
            title={name}
            aria-pressed={number === shown?.summary.number}
            onClick={() => onShow(number)}
          >
            <b>{number}</b> {name}
          </button>
        </th>
        <td className={styles.rate} style={{ backgroundSize: `${(commandsPerSecond / fastest) * 100}% 70%` }}>
          {formatNumber(commandsPerSecond, commandsPerSecond < 10 ? 1 : 0)}
        </td>
        {(['p50', 'p99', 'worst'] as const).map((figure) => (
          <td key={figure}>{latency ? formatMicros(latency[figure], language) : '–'}</td>
        ))}
        <td data-failed={failed > 0}>{formatNumber(failed)}</td>
        <td>{text.busy(formatPercent(busyShare))}</td>
      </tr>
    );
  });

  return (
    <div className={styles.runs}>
      <table aria-label={text.runs}>
        <thead>
          <tr>
            {Object.values(text.columns).map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows.reverse()}</tbody>
      </table>
    </div>
  );
}
