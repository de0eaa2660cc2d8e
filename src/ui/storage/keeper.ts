import { create } from 'zustand';
import type { Dataset } from '../../engine/world/dataset';
import { translated } from '../i18n';
import { SANDBOX_SEED } from '../sandbox/seed';
import { goTo } from '../share/place';
import { sessions } from '../state/sessions';
import { Autosave, type Slot } from './autosave';
import { ENGINE_VERSION } from './engine-version';
import type { SavedWorld } from './format/schema';
import { MESSAGES } from './messages';
import { openWorld, rebased } from './open-world';
import { claimSandbox, deleteSandbox, listSandboxes, newSandboxId, readSandbox } from './shelf';
import { troubleOf, useTrouble } from './trouble';

/** In the tab's own storage, so that a reload finds the sandbox that this tab had. */
const OWN_ID_KEY = 'rehash.sandbox';

const EMPTY: SavedWorld = {
  engine: ENGINE_VERSION,
  seed: SANDBOX_SEED,
  base: null,
  log: [],
  checkpoint: null,
  data: null,
  place: null,
  clockRunning: true,
};

const session = sessions.sandbox;

/** The slot of the shelf that this tab writes to. */
export const useOwnId = create<string | null>(() => null);

/** The browser's storage is full or blocked, so the present sandbox cannot go on the shelf. */
export class PreviousNotSaved extends Error {}

let autosave: Autosave | null = null;
let claim: Promise<(() => void) | null> = Promise.resolve(null);

function say(message: 'copied' | 'unreadable' | 'wasReset'): void {
  session.transcript.add({
    kind: 'note',
    note: { content: translated((language) => MESSAGES[language][message]) },
  });
}

function newSlot(): Slot {
  const id = newSandboxId();
  claim = claimSandbox(id);
  claim.catch((error: unknown) => useTrouble.setState({ sandbox: troubleOf(error) }));
  return { id, claim, isWritten: false };
}

function keep(slot: Slot, world: SavedWorld): Autosave {
  autosave = new Autosave(session, slot, world, () => void session.enqueue(() => startNewBase(slot)));
  useOwnId.setState(slot.id, true);
  try {
    sessionStorage.setItem(OWN_ID_KEY, slot.id);
  } catch (error) {
    useTrouble.setState({ sandbox: troubleOf(error) });
  }
  return autosave;
}

function isEmpty({ base }: SavedWorld): boolean {
  return base === null && session.travel.journal.stops.length === 0;
}

/** Saves the present sandbox and lets other tabs have it. One with nothing in it is not kept. */
async function putAway(): Promise<void> {
  if (!autosave) return;
  await autosave.stop();
  const wasEmpty = isEmpty(autosave.world);
  autosave = null;
  session.workloads.forget();
  try {
    if (wasEmpty) await deleteSandbox(useOwnId.getState()!);
    (await claim)?.();
  } catch (error) {
    useTrouble.setState({ sandbox: troubleOf(error) });
  }
}

async function openEmpty(): Promise<Autosave> {
  await openWorld(session, EMPTY);
  return keep(newSlot(), EMPTY);
}

/** One that another tab has, or whose history this engine cannot follow, is left as it is and copied. */
async function openStored(id: string): Promise<void> {
  const release = await claimSandbox(id);
  try {
    const stored = await readSandbox(id);
    const { world, replay } = await openWorld(session, stored);
    if (!world.clockRunning) session.setClockRunning(false);
    if (world.place) await goTo(session, { ...world.place, moment: null });
    if (release && replay === 'same') {
      claim = Promise.resolve(release);
      keep({ id, claim, isWritten: true }, world);
      return;
    }
    const copy = keep(newSlot(), world);
    if (release) void copy.save();
    else say('copied');
  } catch (error) {
    if (error instanceof DOMException) useTrouble.setState({ sandbox: troubleOf(error) });
    await openEmpty();
    say('unreadable');
  }
  release?.();
}

async function startNewBase(slot: Slot): Promise<void> {
  if (useOwnId.getState() !== slot.id) return;
  const world = await currentWorld();
  await autosave!.stop();
  const fromData = rebased(world, 'overlong');
  const { entries } = session.transcript.store.getState();
  await openWorld(session, fromData);
  session.transcript.store.setState((state) => ({ entries: [...entries, ...state.entries] }));
  await keep({ ...slot, isWritten: false }, fromData).save();
}

/** The sandbox with its data as of now. For a task that has its turn in the session's queue. */
export async function currentWorld(): Promise<SavedWorld> {
  return { ...autosave!.world, ...(await session.engine.snapshot(session.id)) };
}

/** Brings back what this tab had, or else the newest sandbox. For the session's first task after an empty load. */
export async function resumeSandbox(): Promise<void> {
  try {
    const labels = await listSandboxes();
    const own = sessionStorage.getItem(OWN_ID_KEY);
    const label = labels.find(({ id }) => id === own) ?? labels.at(0);
    if (label) return await openStored(label.id);
  } catch (error) {
    useTrouble.setState({ sandbox: troubleOf(error) });
  }
  keep(newSlot(), EMPTY);
}

export async function switchSandbox(id: string): Promise<void> {
  await session.enqueue(async () => {
    await putAway();
    await openStored(id);
  });
}

/** Starts an empty sandbox. The present one stays on the shelf. */
export async function resetSandbox(): Promise<void> {
  await session.enqueue(async () => {
    await putAway();
    await (await openEmpty()).save();
    say('wasReset');
  });
}

/** Makes a world the sandbox. The present one stays on the shelf. */
export async function adoptAsSandbox(shared: SavedWorld): Promise<void> {
  await session.enqueue(async () => {
    await putAway();
    try {
      const { world } = await openWorld(session, shared);
      await keep(newSlot(), world).save();
    } catch (error) {
      await openEmpty();
      throw error;
    }
  });
}

/**
 * Makes the data of a user's file the base of a new sandbox. The present one stays on the shelf, unless it is
 * empty. If the new one does not start, this throws, and the present one goes on.
 */
export async function startFromFile(data: Dataset, name: string): Promise<{ keptPrevious: boolean }> {
  const world: SavedWorld = { ...EMPTY, base: { data, reason: 'file', name } };
  const result = await session.enqueue(async () => {
    const previous = autosave!.world;
    const keptPrevious = !isEmpty(previous);
    await autosave!.save();
    // Putting it away would lose it, as it is nowhere but in memory.
    if (keptPrevious && useTrouble.getState().sandbox !== null) return new PreviousNotSaved();
    const previousId = useOwnId.getState()!;
    await putAway();
    try {
      await openWorld(session, world);
    } catch (error) {
      await (keptPrevious ? openStored(previousId) : openEmpty());
      return error instanceof Error ? error : new Error(String(error));
    }
    await keep(newSlot(), world).save();
    return { keptPrevious };
  });
  if (result === null || result instanceof Error) throw result ?? new Error('The sandbox did not start.');
  return result;
}

/** Says whether it could: another tab may be using it. */
export async function discardSandbox(id: string): Promise<boolean> {
  const release = await claimSandbox(id);
  if (release) await deleteSandbox(id).finally(release);
  return release !== null;
}
