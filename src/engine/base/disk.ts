/** The files of a node's working directory. Paths are relative to it. A failure throws `DiskError`. */
export interface Disk {
  /** Null if there is no such file, as for `read`. */
  size(path: string): number | null;
  read(path: string): Uint8Array | null;
  /** Creates or replaces the file, and its folder. Like `append`, it reaches only the page cache. */
  write(path: string, bytes: Uint8Array): void;
  append(path: string, bytes: Uint8Array): void;
  truncate(path: string, length: number): void;
  /** Returns once all that was written to the file would survive a power cut. */
  sync(path: string): void;
  /** The same on another thread. The host calls `done` from its loop. */
  syncInBackground(path: string, done: (error: DiskError | null) => void): void;
  /** Atomic, and lasting once it returns. */
  rename(from: string, to: string): void;
  remove(path: string): void;
}

/** Its message is the system's, such as "No space left on device". */
export class DiskError extends Error {}
