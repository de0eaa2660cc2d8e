import { type Disk, DiskError } from '../base/disk';
import type { Milestone } from '../base/milestone';
import type { Server } from '../server/server';
import type { ChildJob } from './fork/child';

/** Throws `DiskError` for a host that has none. */
export function diskOf({ host }: Server): Disk {
  const { disk } = host;
  if (disk === undefined) throw new DiskError('No such device');
  return disk;
}

/** Runs file operations, and returns the system's message if one fails. */
export function failureOf(operations: () => void): string | null {
  try {
    operations();
    return null;
  } catch (error) {
    if (error instanceof DiskError) return error.message;
    throw error;
  }
}

/** A file that is left behind does no harm, so a failure is ignored. */
export function discard(server: Server, path: string): void {
  failureOf(() => diskOf(server).remove(path));
}

/** Whenever the power fails, `path` is either the old file or the whole new one. Throws `DiskError`. */
export function replaceFile(server: Server, path: string, tempPath: string, bytes: Uint8Array): void {
  const disk = diskOf(server);
  try {
    disk.write(tempPath, bytes);
    disk.sync(tempPath);
    disk.rename(tempPath, path);
  } catch (error) {
    discard(server, tempPath);
    throw error;
  }
}

/** The same, as the steps of a child. */
export function replacingInBackground(
  server: Server,
  path: string,
  tempPath: string,
  onReplaced: () => void,
): Pick<ChildJob, 'path' | 'write' | 'finish'> {
  let isOpen = false;
  return {
    path: tempPath,
    write(chunk) {
      if (isOpen) diskOf(server).append(tempPath, chunk);
      else diskOf(server).write(tempPath, chunk);
      isOpen = true;
    },
    finish(then) {
      diskOf(server).syncInBackground(tempPath, (error) =>
        then(() => {
          if (error !== null) throw error;
          diskOf(server).rename(tempPath, path);
          onReplaced();
        }),
      );
    },
  };
}

export function announce({ host }: Server, kind: string, details: Milestone['details'] = {}): void {
  host.announce?.({ source: 'persistence', kind, details });
}

/** A file cannot be loaded. The message is Redis's. */
export class LoadError extends Error {}

/** As the log gives a duration. */
export function secondsSince({ host }: Server, startMicros: number): string {
  return ((host.nowMicros() - startMicros) / 1e6).toFixed(3);
}
