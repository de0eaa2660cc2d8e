import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { defineMessages, formatPercent, useMessages } from '../i18n';
import { useSession, useSessionState, useTravelState } from '../state/hooks';
import { Button } from '../widgets/Button';
import { RunProgress } from '../workloads/RunProgress';
import styles from './Timeline.module.css';

const messages = defineMessages({
  en: {
    busy: 'Redis is working…',
    replaying: 'Replaying the history…',
    stop: 'Stop',
    stopHint: 'End this, and keep all that came before',
  },
  zh: {
    busy: 'Redis 正在执行…',
    replaying: '正在重放历史…',
    stop: '停止',
    stopHint: '终止当前操作，保留之前的一切',
  },
});

/** Shown once the worker has been at one task for long enough to notice. */
export function Busy({ className }: { className: string }): ReactNode {
  const text = useMessages(messages);
  const { travel, workloads } = useSession();
  const runsWorkload = useStore(workloads.store, ({ run }) => run?.phase === 'running');
  const busy = useSessionState((state) => state.busy);
  const progress = useTravelState((state) => state.progress);
  if (!busy) return null;
  if (runsWorkload) return <RunProgress className={className} />;
  const label = progress ? text.replaying : text.busy;
  return (
    <div className={className} data-replaying={progress !== null}>
      <span role="progressbar" aria-label={label} aria-valuenow={progress?.share} aria-valuemax={1}>
        {label}
        {progress && <span className={styles.count}> {formatPercent(progress.share)}</span>}
      </span>
      {progress?.canStop !== false && (
        <Button title={text.stopHint} onClick={() => travel.stop()}>
          {text.stop}
        </Button>
      )}
    </div>
  );
}
