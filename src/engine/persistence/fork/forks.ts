import { COST } from '../../base/work';
import { pidOf } from '../../server/log';
import type { Server } from '../../server/server';
import { Child, type ChildJob } from './child';

/** A node's forked child. There is one at a time, whether it saves, rewrites the AOF or feeds replicas. */
export class Forks {
  /** It stays here after it has ended, until cron notices. */
  child: Child | null = null;
  /** The one before, for those who look. */
  lastChild: Child | null = null;
  /** Called when a child is gone, and another could start. */
  readonly onReaped: (() => void)[] = [];
  private count = 0;

  constructor(private readonly server: Server) {}

  /** There must be no child. `jobFor` gets the new process's id. */
  start(jobFor: (pid: number) => ChildJob): Child {
    const { server } = this;
    const { runtime, keyspace, stats } = server;
    // No data is copied, only the page table. That still stops the parent for longer the more memory it has.
    const nanos = COST.fork + Math.round((keyspace.memory.bytes / 1024) * COST.forkKilobyte);
    server.timed('fork', () => (runtime.work.nanos += nanos));
    stats.forks++;
    stats.latestForkMicros = Math.round(nanos / 1000);

    const pid = pidOf(server) + ++this.count;
    this.child = new Child(server, pid, jobFor(pid), stats.latestForkMicros);
    runtime.hasChild = true;
    return this.child;
  }

  /** Cron's check (`checkChildrenDone`). */
  reapIfEnded(): void {
    if (this.child === null || this.child.outcome === null) return;
    this.reap();
    for (const hook of this.onReaped) hook();
  }

  /** Ends the child and waits for it. */
  killNow(): void {
    this.child?.kill();
    this.reap();
  }

  private reap(): void {
    const { child } = this;
    if (child === null) return;
    this.child = null;
    this.lastChild = child;
    this.server.runtime.hasChild = false;
    child.job.reaped(child);
  }
}
