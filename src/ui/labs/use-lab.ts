import { useCallback, useMemo } from 'react';
import { useSession } from '../state/hooks';
import type { Session } from '../state/session';
import { useFollowed } from '../state/use-followed';

export interface LabHandle<Move, Picture> {
  /** Null until the first has arrived. It follows undo, scrubbing and a lesson's scripts too. */
  picture: Picture | null;
  /** Answers false if the move was refused. The console then says why. */
  make(move: Move): Promise<boolean>;
}

/** A picture can be large, so the worker sends it only when it has changed. */
function pictureFetcher<Picture>(session: Session, lab: string): () => Promise<Picture | null> {
  let revision: number | undefined;
  let picture: Picture | null = null;
  return async () => {
    const answer = await session.engine.labPicture(session.id, lab, revision);
    if (answer !== null && answer.revision !== revision) {
      revision = answer.revision;
      picture = answer.picture as Picture;
    }
    return picture;
  };
}

/** A lab of the session's world. */
export function useLab<Move, Picture>(lab: string): LabHandle<Move, Picture> {
  const session = useSession();
  const picture = useFollowed(useMemo(() => pictureFetcher<Picture>(session, lab), [session, lab]));

  const make = useCallback(
    async (move: Move): Promise<boolean> => {
      session.noteLearnerMove();
      return (await session.perform({ kind: 'lab', lab, move }, { play: false })) !== null;
    },
    [session, lab],
  );

  return { picture, make };
}
