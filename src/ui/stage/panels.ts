import { type ComponentType, lazy, useEffect } from 'react';
import type { PanelName } from '../../engine/frames/panel';
import type { Localized } from '../i18n';
import { useSession } from '../state/hooks';

interface Panel {
  title: Localized;
  Component: ComponentType;
}

/** In the order of the stage's tabs. */
export const PANELS: Record<PanelName, Panel> = {
  keys: { title: { en: 'Keys', zh: '键列表' }, Component: lazy(() => import('../keys/KeysPanel')) },
  workload: {
    title: { en: 'Workload', zh: '负载' },
    Component: lazy(() => import('../workloads/WorkloadPanel')),
  },
  loop: {
    title: { en: 'Event loop', zh: '事件循环' },
    Component: lazy(() => import('../labs/loop/LoopPanel')),
  },
  disk: { title: { en: 'Disk', zh: '磁盘' }, Component: lazy(() => import('../disk/DiskPanel')) },
  network: { title: { en: 'Network', zh: '网络' }, Component: lazy(() => import('../network/NetworkPanel')) },
  traffic: {
    title: { en: 'Traffic', zh: '流量' },
    Component: lazy(() => import('../labs/traffic/TrafficPanel')),
  },
  race: { title: { en: 'Races', zh: '竞态' }, Component: lazy(() => import('../labs/race/RacePanel')) },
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
