import { create } from 'zustand';
import type { SavedWorld } from '../storage/format/schema';

/** The world of a file, on its way to the page that shows shared worlds. */
export const useOpenedFile = create<{ world: SavedWorld | null }>(() => ({ world: null }));
