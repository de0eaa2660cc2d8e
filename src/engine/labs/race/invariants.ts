import type { Cast } from './cast';
import { type Datum, datumOf, isTrue } from './program';
import { keyIn, LOCK_KEY, type State } from './state';
import { step } from './step';

/** The evidence that an invariant is broken, for the page to put into words. */
export type Evidence = Record<string, Datum>;
type Invariant = (state: State, cast: Cast) => Evidence | null;

function valueAt(state: State, key: string): Datum {
  const contents = keyIn(state, key);
  return contents === undefined ? null : datumOf(contents.text);
}

/** No request is under way, and every service is waiting for work. So nobody is about to put things right. */
function isQuiet(state: State, cast: Cast): boolean {
  return cast.actors.every((actor) => {
    const { phase, line } = state.threads[actor.index];
    if (actor.isService) return line === 0 && step(cast, state, actor) === null;
    return phase !== 'running' || state.processes[actor.client].health === 'crashed';
  });
}

/** The living clients whose program has set `$locked`. */
export function believers({ processes }: State): string[] {
  return Object.keys(processes).filter(
    (client) => processes[client].health !== 'crashed' && isTrue(processes[client].variables.$locked),
  );
}

const freshCache: Invariant = (state, cast) => {
  const [cached, stored] = [valueAt(state, 'price'), state.database!.row.price];
  return cached !== null && cached !== stored && isQuiet(state, cast) ? { cached, stored } : null;
};

const stockIn = (state: State): number => Number(state.database?.row.stock ?? valueAt(state, 'stock'));

const INVARIANTS = {
  'fresh-cache': freshCache,

  'staleness-ends': (state, cast) => (keyIn(state, 'price')?.ttlMs === null ? freshCache(state, cast) : null),

  'write-survives': (state, cast) => {
    const { $saved } = state.processes.A.variables;
    const isKept = $saved === state.database!.row.price || $saved === valueAt(state, 'price');
    return isTrue($saved) && !isKept && isQuiet(state, cast) ? { saved: $saved } : null;
  },

  'stock-adds-up': (state, { start }) => {
    const sales = Object.values(state.processes).map(({ variables: { $sold } }) =>
      typeof $sold === 'number' ? $sold : Number(isTrue($sold)),
    );
    const [began, sold, left] = [stockIn(start), sales.reduce((sum, each) => sum + each), stockIn(state)];
    return began - sold === left ? null : { began, sold, left };
  },

  'newest-wins': (state) => {
    const status = valueAt(state, 'status');
    return '$written' in state.processes.B.variables && status !== 'shipped' ? { status } : null;
  },

  'one-holder': (state) => {
    const [first, second] = believers(state);
    return second === undefined ? null : { first, second };
  },

  'no-deadlock': (state) => {
    const { lockOwner, processes } = state;
    const isForever = lockOwner !== null && keyIn(state, LOCK_KEY)?.ttlMs === null;
    return isForever && processes[lockOwner].health === 'crashed' ? { owner: lockOwner } : null;
  },

  'own-release': ({ thief, lockOwner }) => (thief === null ? null : { thief, owner: lockOwner }),

  released: (state, { actors }) => {
    const owner = actors.find(({ name }) => name === state.lockOwner);
    const isDone = owner !== undefined && state.threads[owner.index].phase === 'done';
    return isDone && keyIn(state, LOCK_KEY) !== undefined ? { owner: owner.name } : null;
  },

  reenters: (state) => {
    const owner = believers(state).find((client) => {
      const { $again } = state.processes[client].variables;
      return $again !== undefined && !isTrue($again);
    });
    return owner === undefined ? null : { owner };
  },

  /** Every scenario has this one, so that a broken script cannot pass for a safe one. */
  'no-error': ({ error }) => error,
} satisfies Record<string, Invariant>;

export type InvariantName = keyof typeof INVARIANTS;

export interface Violation {
  invariant: InvariantName;
  evidence: Evidence;
}

export function violationIn(cast: Cast, state: State): Violation | null {
  for (const invariant of ['no-error' as const, ...cast.scenario.invariants]) {
    const evidence = INVARIANTS[invariant](state, cast);
    if (evidence !== null) return { invariant, evidence };
  }
  return null;
}
