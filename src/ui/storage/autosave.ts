import type { Snapshot } from '../../worker/datasets';
import { placeOf } from '../share/place';
import { requestOf } from '../state/journal';
import type { Session } from '../state/session';
import { ENGINE_VERSION } from './engine-version';
import type { SavedWorld } from './format/schema';
import { makerOf } from './open-world';
import { writeSandbox, writeSnapshot } from './shelf';
import { fullnessOf, snapshotAside, survives } from './snapshots';
import { type Trouble, troubleOf, useTrouble } from './trouble';

const CLOCK_SAVE_MS = 1000;
const SNAPSHOT_DELAY_MS = 1000;
/** Snapshots take at most about one part in this many of the time. */
const SNAPSHOT_REST = 10;
/** Writing the RDB of this much data holds a command up for a few milliseconds. */
const MOST_BYTES_IN_PLACE = 512 * 1024;
/** A larger world takes a core and much memory to copy, so that waits for a pause in the typing, or this long. */
const PAUSE_MS = 4000;
const LONGEST_WAIT_FOR_PAUSE_MS = 60_000;

export interface Slot {
  id: string;
  /** Resolves once this tab alone may write there. */
  claim: Promise<unknown>;
  /** Whether it holds the world already. */
  isWritten: boolean;
}

/** Keeps one slot of the shelf up with a session: the log at once, and the data a little later. */
export class Autosave {
  private snapshot: Snapshot | null;
  private snapshotTried: Snapshot | null;
  private snapshotTrouble: Trouble | null = null;
  private unsavedFrom: number | 'all';
  /** The first entry to have changed since a snapshot was begun. */
  private changedFrom = Infinity;
  private writing: Promise<void> = Promise.resolve();
  private isWriteWaiting = false;
  private lastWriteAt = 0;
  private lastActionAt = 0;
  private staleSince = 0;
  private snapshotTimer: ReturnType<typeof setTimeout> | undefined;
  private isSnapshotStale = false;
  private isStopped = false;
  private readonly unsubscribes: (() => void)[];

  constructor(
    private readonly session: Session,
    private readonly slot: Slot,
    private readonly origin: SavedWorld,
    private readonly onOverlong: () => void,
  ) {
    const { checkpoint, data, log } = origin;
    this.snapshot = this.snapshotTried = checkpoint && data && { checkpoint, data };
    this.unsavedFrom = slot.isWritten ? Infinity : 'all';
    this.unsubscribes = [
      session.travel.journal.onChange((index) => this.changed(index)),
      session.store.subscribe((state, previous) => {
        if (state.clockRunning !== previous.clockRunning && this.isInUse) void this.save();
      }),
    ];
    if (slot.isWritten && log.slice(checkpoint?.length).some(requestOf)) this.planSnapshot();
  }

  /** A sandbox in which the learner has done nothing is not worth a place on the shelf. */
  private get isInUse(): boolean {
    return this.unsavedFrom !== 'all';
  }

  private get shouldWaitForPause(): boolean {
    const now = Date.now();
    return now - this.lastActionAt < PAUSE_MS && now - this.staleSince < LONGEST_WAIT_FOR_PAUSE_MS;
  }

  get world(): SavedWorld {
    const { session, snapshot } = this;
    return {
      ...this.origin,
      engine: ENGINE_VERSION,
      log: [...session.travel.journal.log],
      checkpoint: snapshot?.checkpoint ?? null,
      data: snapshot?.data ?? null,
      place: { ...placeOf(session), moment: null },
      clockRunning: session.store.getState().clockRunning,
    };
  }

  /** Resolves when all that has changed is written, or has failed to be. */
  save(): Promise<void> {
    if (this.isWriteWaiting) return this.writing;
    this.isWriteWaiting = true;
    this.lastWriteAt = Date.now();
    return (this.writing = this.writing.then(() => this.write()));
  }

  /** Call it before the session is given another world. */
  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.snapshotTimer);
    for (const unsubscribe of this.unsubscribes) unsubscribe();
    await (this.isInUse ? this.save() : this.writing);
  }

  private changed(index: number): void {
    const { log } = this.session.travel.journal;
    const last = log.at(-1);
    const isOnlyTime = index === log.length - 1 && !requestOf(last!);
    if (this.snapshot && !survives(this.snapshot.checkpoint, log, index)) this.snapshot = null;
    this.changedFrom = Math.min(this.changedFrom, index);
    this.markUnsaved(index);
    if (!isOnlyTime) {
      this.lastActionAt = Date.now();
      this.planSnapshot();
    }
    if (!isOnlyTime || (this.isInUse && Date.now() - this.lastWriteAt > CLOCK_SAVE_MS)) void this.save();
  }

  private markUnsaved(from: number | 'all'): void {
    this.unsavedFrom =
      from === 'all' || this.unsavedFrom === 'all' ? 'all' : Math.min(from, this.unsavedFrom);
  }

  private async write(): Promise<void> {
    const { slot, session, unsavedFrom, snapshot } = this;
    const { world } = this;
    const label = { id: slot.id, savedAt: Date.now(), keyCount: session.store.getState().status.keyCount };
    this.isWriteWaiting = false;
    this.unsavedFrom = Infinity;
    try {
      await slot.claim;
      await writeSandbox(label, world, unsavedFrom);
    } catch (error) {
      this.markUnsaved(unsavedFrom);
      return useTrouble.setState({ sandbox: troubleOf(error) });
    }
    // Apart from the log and after it: the log must reach the checkpoint, and may fit where the data does not.
    if (snapshot !== null && snapshot === this.snapshot && snapshot !== this.snapshotTried) {
      this.snapshotTried = snapshot;
      this.snapshotTrouble = await writeSnapshot(slot.id, snapshot).then(() => null, troubleOf);
    }
    useTrouble.setState({ sandbox: this.snapshotTrouble });
  }

  private planSnapshot(delayMs = SNAPSHOT_DELAY_MS): void {
    if (!this.isSnapshotStale) this.staleSince = Date.now();
    this.isSnapshotStale = true;
    this.snapshotTimer ??= setTimeout(async () => {
      const startedAt = Date.now();
      // The log has everything, so a snapshot that fails can wait for the next.
      await this.takeSnapshot().catch(() => undefined);
      this.snapshotTimer = undefined;
      if (this.isSnapshotStale && !this.isStopped) {
        this.planSnapshot(Math.max(SNAPSHOT_DELAY_MS, (Date.now() - startedAt) * SNAPSHOT_REST));
      }
    }, delayMs);
  }

  private async takeSnapshot(): Promise<void> {
    const { session } = this;
    const { engine, id, travel } = session;
    const begun = await session.enqueue(async () => {
      if (this.isStopped) return null;
      const { dataBytes, replayMs, isMidExchange, hasSeveralNodes } = await engine.weigh(id);
      const isLarge = dataBytes > MOST_BYTES_IN_PLACE;
      if (isLarge && this.shouldWaitForPause) return null;
      this.isSnapshotStale = false;
      this.changedFrom = Infinity;
      // A new base closes every connection, so it waits for a quiet moment, though not for ever.
      // It holds one node only, and would drop the others' data.
      const isOverlong = fullnessOf(travel.journal.log, replayMs) > (isMidExchange ? 2 : 1);
      if (isOverlong && !hasSeveralNodes) return void this.onOverlong();
      if (!isLarge) return { snapshot: await engine.snapshot(id) };
      return { snapshot: snapshotAside(makerOf(session, this.origin), [...travel.journal.log]) };
    });
    const snapshot = await begun?.snapshot;
    if (!snapshot || this.isStopped || !survives(snapshot.checkpoint, travel.journal.log, this.changedFrom))
      return;
    this.snapshot = snapshot;
    await this.save();
  }
}
