import { useCallback } from 'react';
import type { NetworkMove } from '../../engine/world/network/move';
import type { NetworkPicture } from '../../engine/world/network/picture';
import { useSession } from '../state/hooks';
import { useFollowed } from '../state/use-followed';

export type MakeMove = (move: NetworkMove) => Promise<boolean>;

/** The result answers false if the move was refused. The console then says why. */
export function useMakeMove(): MakeMove {
  const session = useSession();
  return useCallback(
    async (move) => {
      session.noteLearnerMove();
      return (await session.perform({ kind: 'network', move })) !== null;
    },
    [session],
  );
}

/** `picture` is null until the first has arrived. It follows the clock, undo, scrubbing and a lesson's scripts. */
export function useNetwork(): { picture: NetworkPicture | null; make: MakeMove } {
  const session = useSession();
  const picture = useFollowed(useCallback(() => session.engine.networkPicture(session.id), [session]));
  return { picture, make: useMakeMove() };
}
