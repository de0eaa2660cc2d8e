import { type ReactNode, Suspense, useMemo } from 'react';
import { usePlayerState, useSession, useSessionState } from '../state/hooks';
import { type WorldControls, WorldControlsContext } from '../views/kit';
import { viewNamed } from '../views/lookup';
import { ErrorBoundary } from '../widgets/ErrorBoundary';
import { Canvas } from './Canvas';
import { PANELS, usePanelGivesWay } from './panels';
import { Sentence } from './Sentence';
import styles from './Stage.module.css';
import { STAGE_PANEL_ID, StageBar, tabId } from './StageBar';

export function Stage(): ReactNode {
  const session = useSession();
  const scene = usePlayerState((state) => state.scene);
  const view = scene && viewNamed(scene.view);
  const panel = useSessionState((state) => state.panel);
  const Panel = panel && PANELS[panel].Component;
  usePanelGivesWay();
  const controls = useMemo<WorldControls>(() => {
    const { player } = session;
    return {
      offersExamples: session.id !== 'lesson',
      run: (actions) => {
        // Whoever presses a view's own button wants to see the result in that view.
        if (player.store.getState().focus.chosen === 'nothing') player.hold({ chosen: 'view' });
        return session.run(actions);
      },
      inspect: (query) => session.inspect(query),
      chooseSubject: (subject, name = player.store.getState().focus.view) =>
        player.setFocus({ view: name, subject, chosen: 'subject' }),
      pauseClock: () => session.setClockRunning(false),
    };
  }, [session]);

  return (
    <WorldControlsContext value={controls}>
      <section className={styles.stage}>
        <StageBar />
        <div
          id={STAGE_PANEL_ID}
          role="tabpanel"
          aria-labelledby={panel || view ? tabId(panel ?? view!.name) : undefined}
          className={styles.panel}
        >
          <ErrorBoundary retryOn={scene}>
            <Suspense>{Panel && <Panel />}</Suspense>
            {!Panel && scene && view && (
              <>
                <Sentence scene={scene} view={view} />
                <Canvas scene={scene} view={view} />
              </>
            )}
          </ErrorBoundary>
        </div>
      </section>
    </WorldControlsContext>
  );
}
