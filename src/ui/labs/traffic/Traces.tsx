import { type ReactNode, useState } from 'react';
import type { RunPicture, Trace, TraceLine } from '../../../engine/labs/traffic/picture';
import { defineMessages, formatDuration, formatNumber, useLanguage, useMessages } from '../../i18n';
import { Select } from '../../widgets/Select';
import { NAMES } from './names';
import styles from './Traffic.module.css';

const messages = defineMessages({
  en: {
    kind: 'Kind of request',
    slowest: (start: string, took: string) => `The slowest began at ${start}, and took ${took}.`,
    results: { row: '1 row', none: 'no rows', failed: 'timed out' },
    waits: { waiting: 'waits in the application', pool: 'waits for a connection' },
    omitted: (count: number) => `… ${count} more steps`,
    nothing: 'It was answered in the application, without Redis or the database.',
  },
  zh: {
    kind: '请求类型',
    slowest: (start, took) => `这一类里最慢的一个：第 ${start}开始，耗时 ${took}。`,
    results: { row: '1 行', none: '0 行', failed: '超时' },
    waits: { waiting: '在应用里等待', pool: '等待数据库连接' },
    omitted: (count) => `… 省略 ${count} 步`,
    nothing: '应用自己就给出了结果，没有访问 Redis 和数据库。',
  },
});

/** The first that a run has is the one that tells most about it. */
const MOST_TELLING: Trace['kind'][] = [
  'turnedAway',
  'waited',
  'oldCopy',
  'degraded',
  'shed',
  'timedOut',
  'database',
  'refresh',
  'update',
  'hit',
  'local',
];

function Line({ line }: { line: TraceLine }): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  switch (line.kind) {
    case 'redis':
      return (
        <code>
          {line.command} <span>→ {line.reply}</span>
        </code>
      );
    case 'sql':
      return (
        <code data-sql>
          {line.statement}{' '}
          <span>
            → {text.results[line.result]}, {formatDuration(line.tookMs, language)}
          </span>
        </code>
      );
    case 'wait':
      return (
        <span>
          {text.waits[line.place]}: {formatDuration(line.tookMs, language)}
        </span>
      );
    case 'omitted':
      return <span>{text.omitted(line.count)}</span>;
  }
}

/** Every command and query of one real request. */
export function Traces({ run: { traces, totals } }: { run: RunPicture }): ReactNode {
  const text = useMessages(messages);
  const { kinds } = useMessages(NAMES);
  const language = useLanguage();
  const [wanted, setWanted] = useState<string | null>(null);
  const listed = MOST_TELLING.flatMap((kind) => traces.filter((trace) => trace.kind === kind));
  const trace = listed.find(({ kind }) => kind === wanted) ?? listed.at(0);
  if (trace === undefined) return <div />;
  const counts: Partial<Record<Trace['kind'], number>> = totals.outcomes;

  return (
    <div className={styles.trace}>
      <p>
        <Select aria-label={text.kind} value={trace.kind} onChange={({ target }) => setWanted(target.value)}>
          {listed.map(({ kind }) => (
            <option key={kind} value={kind}>
              {kinds[kind]} {counts[kind] && `(${formatNumber(counts[kind])})`}
            </option>
          ))}
        </Select>{' '}
        {text.slowest(formatDuration(trace.startMs, language), formatDuration(trace.tookMs, language))}
      </p>
      <ol>
        {trace.lines.map((line, index) => (
          <li key={index}>
            <small>+{formatNumber(line.atMs, 1)} ms</small>
            <Line line={line} />
          </li>
        ))}
      </ol>
      {trace.lines.length === 0 && <p>{text.nothing}</p>}
    </div>
  );
}
