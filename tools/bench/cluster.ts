import { World } from '../../src/engine/world/world';
import { median, printTable, ratio } from './report';

const ROUNDS = 5;
const SIMULATED_MS = 120_000;

/** Simulated time over CPU time, in a world that records frames and messages as the page's does. */
function speedOf(writesPerSecond: number): number {
  const world = new World({ seed: 1 });
  world.perform({ kind: 'network', move: { kind: 'preset', name: 'cluster' } });
  if (writesPerSecond > 0) {
    const everyMs = 1000 / writesPerSecond;
    world.perform({ kind: 'network', move: { kind: 'start-writer', everyMs, node: 1, routing: 'cluster' } });
  }
  const before = process.cpuUsage();
  world.perform({ kind: 'advance', ms: SIMULATED_MS });
  const { user, system } = process.cpuUsage(before);
  return (SIMULATED_MS * 1000) / (user + system);
}

export async function benchCluster(): Promise<void> {
  await import('../../src/engine/extras');
  const rows = [0, 10].map((writesPerSecond) => {
    const speeds = Array.from({ length: ROUNDS }, () => speedOf(writesPerSecond));
    return [String(writesPerSecond), ratio(median(speeds)), ratio(Math.min(...speeds))];
  });
  printTable('A six-node cluster, times faster than real time', ['Writes a second', 'Median', 'Worst'], rows);
}
