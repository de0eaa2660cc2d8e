import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { defineMessages, formatNumber, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';

const messages = defineMessages({
  en: {
    running: 'Running the workload',
    cancel: 'Cancel',
    cancelHint: 'End it here, and keep what it has done',
  },
  zh: { running: '正在运行负载', cancel: '取消', cancelHint: '到此为止，保留已经完成的部分' },
});

export function RunProgress({ className }: { className: string }): ReactNode {
  const text = useMessages(messages);
  const { workloads } = useSession();
  const run = useStore(workloads.store, (state) => state.run);
  if (run === null) return null;
  return (
    <div className={className}>
      <progress aria-label={text.running} value={run.done} max={run.total} />
      <span style={{ fontVariantNumeric: 'tabular-nums' }}>
        {formatNumber(run.done)} / {formatNumber(run.total)}
      </span>
      <Button title={text.cancelHint} onClick={() => workloads.cancel()}>
        {text.cancel}
      </Button>
    </div>
  );
}
