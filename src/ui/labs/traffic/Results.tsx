import type { ReactNode } from 'react';
import type { RunPicture, Totals } from '../../../engine/labs/traffic/picture';
import { formatDuration, formatNumber, formatPercent, useLanguage, useMessages } from '../../i18n';
import { MESSAGES } from './messages';
import { RUN_LETTERS } from './names';
import styles from './Traffic.module.css';

type Columns = Partial<Record<keyof (typeof MESSAGES)['en']['columns'], (totals: Totals) => string>>;

export function Results({ runs }: { runs: RunPicture[] }): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const upTo = (count: number, ms: number): string =>
    count === 0 ? '0' : text.upTo(formatNumber(count), formatDuration(ms, language));
  const occurs = (name: keyof Totals): boolean => runs.some(({ totals }) => totals[name] !== 0);
  const results: Columns = {
    hitRate: ({ hitRate }) => formatPercent(hitRate ?? 0, 1),
    queries: ({ queries }) => formatNumber(queries),
    ...(occurs('hotQueries') && { hotQueries: ({ hotQueries }) => formatNumber(hotQueries) }),
    ...(occurs('madeUp') && { madeUpQueries: ({ madeUpQueries }) => formatNumber(madeUpQueries) }),
    p99: ({ p99Ms }) => formatDuration(p99Ms, language),
    errors: ({ errors }) => formatNumber(errors),
    ...(occurs('degraded') && { degraded: ({ degraded }) => formatNumber(degraded) }),
  };
  const costs: Columns = {
    memory: ({ peakBytes }) => `${formatNumber(peakBytes / 1024, 0)} KB`,
    commands: ({ redisCommands }) => formatNumber(redisCommands),
    stale: ({ staleReads, stalestMs }) => upTo(staleReads, stalestMs),
    waiting: ({ waiters, longestWaitMs }) => upTo(waiters, longestWaitMs),
    ...(occurs('localCopies') && { local: ({ localCopies }) => formatNumber(localCopies) }),
    ...(occurs('warmedRows') && { warmed: ({ warmedRows }) => formatNumber(warmedRows) }),
  };

  return (
    <div className={styles.results}>
      {(
        [
          [text.results, results],
          [text.costs, costs],
        ] as const
      ).map(([title, columns]) => (
        <table key={title} className={styles.table} aria-label={title}>
          <thead>
            <tr>
              <th>{title}</th>
              {Object.keys(columns).map((name) => (
                <th key={name}>{text.columns[name as keyof Columns]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {runs.map(({ totals }, index) => (
              <tr key={index}>
                <th scope="row">{RUN_LETTERS[index]}</th>
                {Object.entries(columns).map(([name, print]) => (
                  <td key={name}>{print(totals)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
