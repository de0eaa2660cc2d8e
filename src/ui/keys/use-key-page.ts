import { useEffect, useState } from 'react';
import type { KeyPage, PageRequest } from '../../worker/key-pages';
import { useSession } from '../state/hooks';

/** A running clock changes the world ten times a second, which is more often than anyone can read a table. */
const REST_MS = 250;

interface KeyPageState {
  /** The latest page to arrive. It stays while the next is on its way. */
  page: KeyPage | null;
  /** The share that is done of a long listing. */
  progress: number | null;
}

/** One page of keys, kept up to date as the world changes. `request` must keep its identity between renders. */
export function useKeyPage(request: PageRequest): KeyPageState {
  const session = useSession();
  const [state, setState] = useState<KeyPageState>({ page: null, progress: null });

  useEffect(() => {
    let isWanted = true;
    let isLoading = false;
    let isOutdated = false;
    const load = async (): Promise<void> => {
      isOutdated = true;
      if (isLoading) return;
      isLoading = true;
      for (let slices = 0; isWanted && isOutdated; slices++) {
        isOutdated = false;
        const answer = await session.engine.keyPage(session.id, request);
        if (!isWanted) return;
        if (typeof answer === 'number') {
          isOutdated = true;
          if (slices % 10 === 9) setState(({ page }) => ({ page, progress: answer }));
        } else {
          setState({ page: answer, progress: null });
          slices = 0;
          await new Promise((resolve) => setTimeout(resolve, REST_MS));
        }
      }
      isLoading = false;
    };
    const refresh = (): void =>
      void load().catch((error: unknown) => {
        isLoading = false;
        session.fail(error);
      });
    refresh();
    const stopListening = session.store.subscribe(({ status }, before) => {
      if (status !== before.status) refresh();
    });
    return () => {
      isWanted = false;
      stopListening();
    };
  }, [session, request]);

  return state;
}
