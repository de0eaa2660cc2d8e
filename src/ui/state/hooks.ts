import { createContext, useContext } from 'react';
import { create, useStore } from 'zustand';
import type { PlayerState } from './player';
import type { Session, SessionState } from './session';
import type { TravelState } from './time-travel';

export const SessionContext = createContext<Session | null>(null);

/** The session whose workbench is on the page, for the header's clock. */
export const useShownSession = create<{ session: Session | null }>(() => ({ session: null }));

export function useSession(): Session {
  return useContext(SessionContext)!;
}

export function useSessionState<Part>(select: (state: SessionState) => Part): Part {
  return useStore(useSession().store, select);
}

export function usePlayerState<Part>(select: (state: PlayerState) => Part): Part {
  return useStore(useSession().player.store, select);
}

export function useTravelState<Part>(select: (state: TravelState) => Part): Part {
  return useStore(useSession().travel.store, select);
}

export function useHasSeveralNodes(): boolean {
  return useSessionState(({ status }) => (status.network?.nodes.length ?? 1) > 1);
}
