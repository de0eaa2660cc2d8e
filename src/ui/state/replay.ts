import type { LoggedAction } from '../../engine/world/simulation';
import type { WorldId } from '../../worker/api';
import type { Engine } from './engine';

/** About as many as the worker gets through in one slice. */
const ACTIONS_PER_CALL = 5000;

/** Adds logged actions to a world in the worker. `onProgress` hears how many are done, or partly done. */
export async function replay(
  engine: Engine,
  id: WorldId,
  actions: readonly LoggedAction[],
  onProgress?: (done: number) => void,
): Promise<void> {
  for (let done = 0; done < actions.length;) {
    onProgress?.(done);
    const next = Math.floor(done);
    done = next + (await engine.replay(id, actions.slice(next, next + ACTIONS_PER_CALL)));
  }
}
