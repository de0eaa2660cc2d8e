import { useEffect } from 'react';
import { draftConfigFile } from '../editor/config-draft';
import { offerEditor } from '../editor/mode';
import { useStep, useStepPlayer } from './step-context';

/** Opens the editor for a step whose set-up has given the server a redis.conf. */
export function useStepConfigFile(): void {
  const player = useStepPlayer();
  const isReady = useStep().snapshot !== null;

  useEffect(() => {
    const { session } = player;
    if (!isReady || session.store.getState().status.network === undefined) return;
    let isWanted = true;
    let close = (): void => undefined;
    const open = async (): Promise<void> => {
      const { text, isGiven } = await session.engine.shownConfigFile(session.id);
      if (isGiven && isWanted) await draftConfigFile(session, text);
      if (isGiven && isWanted) close = offerEditor(session, 'conf');
    };
    open().catch((error: unknown) => session.fail(error));
    return () => {
      isWanted = false;
      close();
    };
  }, [player, isReady]);
}
