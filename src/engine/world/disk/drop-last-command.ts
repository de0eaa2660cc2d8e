import { CommandReader } from '../../persistence/aof/command-reader';
import type { SimulatedDisk } from './simulated-disk';

/** What someone would do in a text editor: deletes the last command of the AOF's newest increment, if it has one. */
export function dropLastCommand(disk: SimulatedDisk): void {
  const sequenceOf = (path: string): number => Number(/\.(\d+)\.incr\.aof$/.exec(path)?.[1] ?? 0);
  const paths = disk.files().map(({ path }) => path);
  const [path] = paths.filter(sequenceOf).sort((a, b) => sequenceOf(b) - sequenceOf(a));
  if (path === undefined) return;
  const reader = new CommandReader(disk.read(path)!);
  let lastStart = 0;
  for (let start = 0; typeof reader.next() !== 'string'; start = reader.offset) lastStart = start;
  disk.truncate(path, lastStart);
}
