import type { Action } from '../../engine/world/action';
import type { WorldStatus } from '../../engine/world/outcome';

/** A way of leaving the step's data behind, after which its runs and goals no longer fit the text. */
export type Detour = 'database' | 'flush';

/** Where the learner stands after an action of their own. */
export function detourAfter(earlier: Detour | null, action: Action, status: WorldStatus): Detour | null {
  if (action.kind !== 'command' || earlier === 'flush') return earlier;
  if (status.db !== 0) return 'database';
  return /^flush(all|db)$/i.test(action.argv[0]) && status.keyCount === 0 ? 'flush' : null;
}
