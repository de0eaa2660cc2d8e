import { create } from 'zustand';

/** `stage` shows the picture and the console; `notes` adds the side pane and the stage's controls. */
export type Layout = 'stage' | 'notes';

export const usePresenting = create<{ layout: Layout | null }>(() => ({ layout: null }));

export function present(layout: Layout | null): void {
  usePresenting.setState({ layout });
}
