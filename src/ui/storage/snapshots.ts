import type { LoggedAction } from '../../engine/world/simulation';
import type { Checkpoint, Snapshot } from '../../worker/datasets';
import { replay } from '../state/replay';
import type { MakeWorld } from '../state/time-travel';
import { WorkerLink } from '../state/worker-link';

/** Past any of these, a sandbox starts again from its data. */
const LONGEST_LOG = { entries: 50_000, argumentBytes: 8 * 1024 * 1024, replayMs: 60_000 };

/** How full a log is: 1 is at the limit. */
export function fullnessOf(log: readonly LoggedAction[], replayMs: number): number {
  let argumentBytes = 0;
  for (const action of log) {
    if (action.kind === 'command') for (const argument of action.argv) argumentBytes += argument.length;
  }
  return Math.max(
    log.length / LONGEST_LOG.entries,
    argumentBytes / LONGEST_LOG.argumentBytes,
    replayMs / LONGEST_LOG.replayMs,
  );
}

/** Whether a checkpoint is still a point in the log, which has changed from `firstChanged` on. */
export function survives(
  { length, untilMicros }: Checkpoint,
  log: readonly LoggedAction[],
  firstChanged: number,
): boolean {
  if (firstChanged < length) return false;
  const run = log.at(length);
  return (
    untilMicros === null || (run?.kind === 'run-until' && !run.request && run.elapsedMicros >= untilMicros)
  );
}

/** As Redis forks for BGSAVE, this replays the log in a worker of its own, so that no command has to wait. */
export function snapshotAside(makeWorld: MakeWorld, log: readonly LoggedAction[]): Promise<Snapshot> {
  return new Promise((resolve, reject) => {
    const link = new WorkerLink(reject);
    makeWorld(link.engine)
      .then(() => replay(link.engine, 'sandbox', log))
      .then(() => link.engine.snapshot('sandbox'))
      .finally(() => link.close())
      .then(resolve, reject);
  });
}
