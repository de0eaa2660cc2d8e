import type { SwapPreset } from '../../prose';
import { BLOCKING, HOT_VALUES, type SwapSettings } from './model';

export const SWAP_SETTINGS: Record<SwapPreset, SwapSettings> = {
  blocking: BLOCKING,
  threaded: { ...BLOCKING, isThreaded: true },
  thrashing: { ...BLOCKING, isThreaded: true, resident: HOT_VALUES / 2 },
};
