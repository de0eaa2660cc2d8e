import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { Traffic } from '../../engine/world/action';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import { Notice } from '../widgets/Notice';
import EvictionRace from './EvictionRace';
import { MESSAGES } from './messages';
import { RunCharts } from './RunCharts';
import styles from './Workloads.module.css';

const EXAMPLE: Traffic = {
  kind: 'traffic',
  prefix: 'page:',
  keys: 2000,
  requests: 20_000,
  distribution: 'zipf',
  valueBytes: 500,
  ttlMs: 5000,
  gapMs: 1,
};

export default function WorkloadPanel(): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const run = useStore(session.workloads.store, (state) => state.run);
  const [showsRace, setShowsRace] = useState(false);
  useEffect(() => session.workloads.store.subscribe(() => setShowsRace(false)), [session]);

  return (
    <div className={styles.panel}>
      <div className={styles.switch}>
        <Button aria-pressed={!showsRace} onClick={() => setShowsRace(false)}>
          {text.latestRun}
        </Button>
        <Button aria-pressed={showsRace} onClick={() => setShowsRace(true)}>
          {text.race}
        </Button>
      </div>
      {showsRace && <EvictionRace />}
      {!showsRace && run && <RunCharts run={run} />}
      {!showsRace && !run && (
        <Notice>
          <p>{text.empty}</p>
          <Button variant="primary" onClick={() => void session.run([EXAMPLE])}>
            {text.example}
          </Button>
        </Notice>
      )}
    </div>
  );
}
