import { useEffect, useState } from 'react';
import { useSession } from './hooks';

/**
 * Asks the worker again whenever the world changes: by the clock, undo, scrubbing or a lesson's scripts. It is null
 * until the first answer. `ask` must stay the same function for as long as it asks the same.
 */
export function useFollowed<Answer>(ask: () => Promise<Answer>): Answer | null {
  const session = useSession();
  const [answer, setAnswer] = useState<Answer | null>(null);

  useEffect(() => {
    let isWanted = true;
    const follow = (): void => {
      ask().then(
        (latest) => isWanted && setAnswer(latest),
        (error: unknown) => session.fail(error),
      );
    };
    void session.enqueue(async () => follow());
    const stopListening = session.store.subscribe(({ status }, before) => {
      if (status !== before.status) follow();
    });
    return () => {
      isWanted = false;
      stopListening();
    };
  }, [session, ask]);

  return answer;
}
