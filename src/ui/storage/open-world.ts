import type { WorldStatus } from '../../engine/world/outcome';
import type { LoggedAction } from '../../engine/world/simulation';
import type { PageOutcome } from '../../worker/api';
import { translated } from '../i18n';
import { Stopped } from '../state/engine';
import { requestOf, shareDone } from '../state/journal';
import { replay } from '../state/replay';
import type { Session } from '../state/session';
import type { MakeWorld } from '../state/time-travel';
import type { Base, SavedWorld } from './format/schema';
import { MESSAGES } from './messages';

/** The last entries of a log are shown in the console and the timeline, as if they had just been run. */
const ENTRIES_SHOWN = 60;

export interface Opened {
  /** As it is now running: with a new base and a shorter log, if the replay did not lead to the saved data. */
  world: SavedWorld;
  replay: 'same' | 'differs' | 'skipped';
}

export function makerOf({ id }: Session, { seed, base }: Pick<SavedWorld, 'seed' | 'base'>): MakeWorld {
  return (engine) => engine.open(id, seed, base?.data ?? null);
}

/** The same world with its checkpoint's data for a base, and only what came after in its log. */
export function rebased(world: SavedWorld, reason: Exclude<Base['reason'], 'file'>): SavedWorld {
  const { length } = world.checkpoint!;
  // A base is one node, so later moves could name nodes that it lacks.
  const hadNetwork = world.log.slice(0, length).some(({ kind }) => kind === 'network');
  const log = hadNetwork ? [] : world.log.slice(length);
  return { ...world, base: { data: world.data!, reason }, log, checkpoint: null, data: null };
}

/**
 * Makes a saved world the session's, from a task that has its turn in the queue. Where the replay fails, is
 * stopped or leads to other data than was saved, the saved data wins. With none saved, a failure is thrown.
 */
export async function openWorld(session: Session, world: SavedWorld): Promise<Opened> {
  let outcome: Opened['replay'];
  try {
    outcome = (await replayWorld(session, world)) ? 'same' : 'differs';
  } catch (error) {
    if (!world.data) throw error;
    outcome = error instanceof Stopped ? 'skipped' : 'differs';
  }
  if (outcome === 'same' || !world.data) return { world, replay: outcome };
  const fromData = rebased(world, outcome);
  await replayWorld(session, fromData);
  return { world: fromData, replay: outcome };
}

/** Says whether the digest at the checkpoint was the same. */
async function replayWorld(session: Session, world: SavedWorld): Promise<boolean> {
  const { engine, id, travel } = session;
  const { log, checkpoint, base } = world;
  const makeWorld = makerOf(session, world);
  const { stopsPressed } = travel;
  const report = (done: number): void => {
    // Stop may have ended some other call than the replay's.
    if (travel.stopsPressed !== stopsPressed) throw new Stopped();
    travel.store.setState({ progress: { share: shareDone(log, done), canStop: true } });
  };

  const outcomes: PageOutcome[] = [];
  let statusBefore: WorldStatus | undefined;

  async function play(from: number, to: number): Promise<void> {
    const firstShown = Math.min(to, Math.max(from, log.length - ENTRIES_SHOWN));
    await replay(engine, id, log.slice(from, firstShown), (done) => report(from + done));
    if (outcomes.length === 0) statusBefore = await engine.present(id);
    for (let index = firstShown; index < to; index++) outcomes.push(await redo(log[index], index));
  }

  async function redo(action: LoggedAction, index: number): Promise<PageOutcome> {
    let result: PageOutcome | number = 0;
    while (typeof result === 'number') {
      report(index + result);
      result = await engine.redo(id, action);
    }
    return result;
  }

  travel.begin(null);
  let isSame = true;
  try {
    report(0);
    await makeWorld(engine);
    await play(0, checkpoint?.length ?? 0);
    if (checkpoint) {
      const { untilMicros, digest } = checkpoint;
      if (untilMicros !== null) {
        const run = { kind: 'run-until', elapsedMicros: untilMicros, isLeap: false, request: null } as const;
        const outcome = await redo(run, checkpoint.length);
        if (checkpoint.length >= log.length - ENTRIES_SHOWN) outcomes.push(outcome);
      }
      isSame = (await engine.snapshot(id)).checkpoint.digest === digest;
    }
    await play(checkpoint?.length ?? 0, log.length);
  } finally {
    travel.store.setState({ progress: null });
  }
  travel.begin(makeWorld, log, base !== null);
  session.store.setState({ status: statusBefore });
  show(session, base, outcomes);
  return isSame;
}

/** All in one go, so that the page is drawn once. */
function show(session: Session, base: Base | null, outcomes: PageOutcome[]): void {
  const { transcript, player, travel } = session;
  transcript.clear();
  session.consoles.activate(1);
  player.replaceSteps([]);
  if (base) {
    const content = translated((language) =>
      base.reason === 'file'
        ? MESSAGES[language].baseFromFile(base.name)
        : MESSAGES[language].bases[base.reason],
    );
    transcript.add({ kind: 'note', note: { content } });
  }
  for (const outcome of outcomes) {
    const action = requestOf(outcome.logged);
    const steps = travel.stepsOf(outcome);
    if (action) transcript.begin(action);
    session.store.setState({ status: outcome.status });
    if (action) {
      transcript.report(action, outcome, steps, false);
    } else {
      transcript.deliver(outcome);
      transcript.reportFrames(steps);
    }
    player.record(steps);
  }
  transcript.store.setState(({ entries }) => ({
    entries: entries.map((entry) => (entry.kind === 'input' ? { ...entry, isReplayed: true } : entry)),
  }));
  player.forgetSubject();
}
