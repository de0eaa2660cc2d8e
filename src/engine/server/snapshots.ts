import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';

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

/** What a node remembers about saving and loading. */
export class Snapshots {
  /** Scripting puts its own here. */
  libraries = NO_LIBRARIES;
  /** What DEBUG RELOAD saved last. It is only in memory, as there is no disk. */
  latest: Uint8Array | null = null;
  /** Of the latest load. */
  keysLoaded = 0;
  keysExpired = 0;
  /** DEBUG SET-SKIP-CHECKSUM-VALIDATION */
  checksChecksums = true;

  /** `savedAt` is in Unix seconds. An empty server counts as saved when it starts. */
  constructor(public savedAt: number) {}
}
