/** The tabs of the stage that show the world as it is now, and have no frames. */
export type PanelName = 'keys' | 'workload' | 'loop' | 'disk' | 'network' | 'traffic' | 'race';
