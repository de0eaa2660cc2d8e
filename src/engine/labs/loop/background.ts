import { persistenceOf } from '../../persistence/persistence';
import type { LabNode } from './node';
import type { Phase } from './picture';
import type { Tracer } from './tracer';

function traceLazyFree({ clock: { work }, server }: LabNode, tracer: Tracer): void {
  let handedNanos = work.lazyFreeNanos;
  let busyUntil = 0;
  server.hooks.unitFinished.push(() => {
    if (work.lazyFreeNanos === handedNanos) return;
    const start = Math.max(tracer.now, busyUntil);
    busyUntil = start + (work.lazyFreeNanos - handedNanos) / 1000;
    handedNanos = work.lazyFreeNanos;
    tracer.record('free', 'lazy-free', start, busyUntil);
  });
}

function traceDiskWork(node: LabNode, tracer: Tracer): void {
  const { forks } = persistenceOf(node.server);
  let drawn: { pid: number; phase: Phase } | null = null;
  node.server.hooks.unitFinished.push(() => {
    const { child } = forks;
    if (child === null || child.pid === drawn?.pid) return;
    drawn = {
      pid: child.pid,
      phase: tracer.record('child', 'child', tracer.now, tracer.now + child.durationMicros),
    };
  });
  node.onBackgroundSync = (dueMicros) => {
    const end = tracer.now + dueMicros - node.clock.nowMicros;
    // A child syncs its own file, as its last act.
    const isChilds = forks.child?.outcome === null && forks.child.progress === 1;
    if (isChilds && drawn !== null) drawn.phase.end = end;
    else tracer.record('fsync', 'fsync', tracer.now, end);
  };
}

/** Records what the node hands to its background threads and to a child. */
export function traceBackground(node: LabNode, tracer: Tracer): void {
  traceLazyFree(node, tracer);
  traceDiskWork(node, tracer);
}
