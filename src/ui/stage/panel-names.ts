import type { PanelName } from '../../engine/frames/panel';

/** A record, so that the compiler notices a missing name. */
const NAMES: Record<PanelName, null> = {
  keys: null,
  workload: null,
  loop: null,
  disk: null,
  network: null,
  traffic: null,
  race: null,
};

/** Apart from the panels, which import the storage that checks these names. */
export const PANEL_NAMES = Object.keys(NAMES) as PanelName[];
