import { useCallback, useEffect, useState } from 'react';
import { useSession } from '../state/hooks';

export interface LabHandle<Move, Picture> {
  /** Null until the first has arrived. It follows undo, scrubbing and a lesson's scripts too. */
  picture: Picture | null;
  /** Answers false if the move was refused. The console then says why. */
  make(move: Move): Promise<boolean>;
}

/** A lab of the session's world. */
export function useLab<Move, Picture>(lab: string): LabHandle<Move, Picture> {
  const session = useSession();
  const [picture, setPicture] = useState<Picture | null>(null);

  useEffect(() => {
    let isWanted = true;
    let revision: number | undefined;
    const refresh = async (): Promise<void> => {
      const answer = await session.engine.labPicture(session.id, lab, revision);
      if (!isWanted || answer === null || answer.revision === revision) return;
      revision = answer.revision;
      setPicture(answer.picture as Picture);
    };
    const follow = (): void => void refresh().catch((error: unknown) => session.fail(error));
    void session.enqueue(async () => follow());
    const stopListening = session.store.subscribe(({ status }, before) => {
      if (status !== before.status) follow();
    });
    return () => {
      isWanted = false;
      stopListening();
    };
  }, [session, lab]);

  const make = useCallback(
    async (move: Move): Promise<boolean> => {
      session.noteLearnerMove();
      return (await session.perform({ kind: 'lab', lab, move }, { play: false })) !== null;
    },
    [session, lab],
  );

  return { picture, make };
}
