import type { Bytes } from '../base/bytes';
import { fail, NotLoaded } from '../base/errors';
import type { Server } from './server';

/** The function libraries, as an RDB file sees them: each is only its code. */
export interface SavedLibraries {
  codes(): Iterable<Bytes>;
  /**
   * Loads all of them or, throwing a `CommandError`, none. `replace` drops the present libraries first, `merge`
   * overwrites those of the same name, and `add` refuses to.
   */
  restore(codes: readonly Bytes[], mode: 'replace' | 'merge' | 'add'): void;
}

const NO_LIBRARIES: SavedLibraries = {
  codes: () => [],
  restore(codes) {
    if (codes.length > 0) fail('ERR This node has no scripting');
  },
};

/** The part of persistence that is loaded on demand. */
export interface Keeper {
  readonly nextDutyAt: number;
  readonly diskError: Bytes | null;
}

/** What a node knows about saving and loading, even before the code for those has arrived. Times are Unix seconds. */
export class Snapshots {
  /** Scripting puts its own here. */
  libraries = NO_LIBRARIES;
  keeper: Keeper | null = null;
  /** Replication says here where in its history a snapshot stands. */
  replicationFields = (): Record<string, string | number> => ({});
  /** An empty server counts as saved when it starts. */
  savedAt: number;
  /** Of the latest load. */
  keysLoaded = 0;
  keysExpired = 0;
  /** DEBUG SET-SKIP-CHECKSUM-VALIDATION */
  checksChecksums = true;

  constructor(private readonly server: Server) {
    this.savedAt = server.unixSeconds;
  }

  /** It does not touch `host.disk`, which may be made on first use. */
  get hasDisk(): boolean {
    return 'disk' in this.server.host;
  }

  /** The save points that have seen enough changes, and only wait for their time. */
  get savePoints(): { seconds: number; changes: number; dueAt: number }[] {
    const { settings, dirty } = this.server;
    const points = [];
    for (let index = 0; index < settings.save.length && this.hasDisk; index += 2) {
      const [seconds, changes] = [settings.save[index], settings.save[index + 1]];
      if (dirty >= changes) points.push({ seconds, changes, dueAt: this.savedAt + seconds + 1 });
    }
    return points;
  }

  get nextSavePointAt(): number {
    return this.savePoints.reduce((earliest, { dueAt }) => Math.min(earliest, dueAt), Infinity);
  }

  /** No cron tick from then on may be skipped. */
  get nextDutyAt(): number {
    return this.keeper?.nextDutyAt ?? this.nextSavePointAt;
  }

  get diskError(): Bytes | null {
    return this.keeper?.diskError ?? null;
  }

  /** Rather than miss a save point, which would make a replay depend on what was loaded, it throws `NotLoaded`. */
  checkLoadedAt(seconds: number): void {
    if (this.keeper === null && this.nextSavePointAt <= seconds) throw new NotLoaded('Saving is not loaded');
  }
}
