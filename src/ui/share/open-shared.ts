import { Stopped } from '../state/engine';
import type { Session } from '../state/session';
import { LIMITS, reasonOf, type RefusalReason } from '../storage/format/limits';
import type { SavedWorld } from '../storage/format/schema';
import { type Opened, openWorld } from '../storage/open-world';
import { goTo } from './place';

/** Opens someone else's world at its view and frame. A replay that goes on too long is stopped. */
export async function openShared(
  session: Session,
  read: () => Promise<SavedWorld>,
): Promise<Opened | RefusalReason> {
  // The stage needs a world to look at meanwhile, and nothing of the last one may stay on it.
  void session.load({ seed: 0 });
  const result = await session.enqueue(async () => {
    // An interval, since the data that stands in for a stopped replay can have a log after it too.
    const watchdog = setInterval(() => session.travel.stop(), LIMITS.replayMs);
    try {
      return await openWorld(session, await read());
    } catch (error) {
      return error instanceof Stopped ? 'too-long' : reasonOf(error);
    } finally {
      clearInterval(watchdog);
    }
  });
  const opened = result!;
  if (typeof opened === 'string') return opened;
  const { place, base } = opened.world;
  const hasHistory = opened.replay === 'same' || base?.reason !== opened.replay;
  if (place) await goTo(session, hasHistory ? place : { ...place, moment: null });
  return opened;
}
