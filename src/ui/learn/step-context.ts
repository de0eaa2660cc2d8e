import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import type { StepPlayer, StepState } from './step-player';

export const StepContext = createContext<StepPlayer | null>(null);

export function useStepPlayer(): StepPlayer {
  return useContext(StepContext)!;
}

export function useStep(): StepState {
  return useStore(useStepPlayer().store);
}
