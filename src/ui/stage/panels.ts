import { type ComponentType, lazy, useEffect } from 'react';
import type { Localized } from '../i18n';
import { useSession } from '../state/hooks';
import type { PanelName } from '../state/session';

/** Tabs of the stage that show the world as it is now, and have no frames. */
export const PANELS: Record<PanelName, { title: Localized; Component: ComponentType }> = {
  keys: { title: { en: 'Keys', zh: '键列表' }, Component: lazy(() => import('../keys/KeysPanel')) },
  workload: {
    title: { en: 'Workload', zh: '负载' },
    Component: lazy(() => import('../workloads/WorkloadPanel')),
  },
};

/** A panel stays while commands run, but gives way when the learner asks for a frame. */
export function usePanelGivesWay(): void {
  const session = useSession();
  useEffect(
    () =>
      session.player.store.subscribe(({ playhead, mode }, before) => {
        const picksFrame = mode === 'paused' && playhead !== null && playhead !== before.playhead;
        const isScrubbing = session.travel.store.getState().target !== null;
        if (picksFrame && !isScrubbing) session.showPanel(null);
      }),
    [session],
  );
}
