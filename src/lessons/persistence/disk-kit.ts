import type { Bytes } from '../../engine/base/bytes';
import { CommandReader } from '../../engine/persistence/aof/command-reader';
import { diskPicture, type PersistencePicture } from '../../engine/world/disk/picture';
import type { FileState } from '../../engine/world/disk/simulated-disk';
import type { Move, Staging } from '../format';
import { advance, KEYSPACE_TABLE } from '../kit';
import { cutPower, kill, network, restart, startWriter, stopWriter } from '../network-kit';
import type { Seen } from '../seen';

export const DISK: Staging = { ...KEYSPACE_TABLE, panel: 'disk' };

/** For a set-up. The PING connects the console again, which would otherwise open on news of a hang-up. */
export function startedWith(...lines: string[]): Move[] {
  return [restart(1, ...lines), 'PING'];
}

export const KILL_AND_RESTART: Move[] = [kill(1), restart(1)];
export const BLACKOUT: Move[] = [cutPower(1), restart(1)];

/** An application writes a hundred keys a second for this long. */
export function writingFor(ms: number): Move[] {
  return [startWriter(10), advance(ms), stopWriter()];
}

export function fsyncTakes(ms: number): Move {
  return network({ kind: 'set-disk', node: 1, fsyncMs: ms });
}

/** Writes `key:0` and the keys after it. */
export function writeKeys(count: number, valueBytes: number, first = 0): Move {
  return { kind: 'fill', prefix: 'key:', count, valueBytes, first };
}

/** While the node is down, that of an empty server. */
export function persistenceIn(seen: Seen): PersistencePicture {
  return diskPicture(seen.disk, seen.server).persistence!;
}

/** The last file whose path ends like this, or an empty one. */
export function fileIn(seen: Seen, ending: string): FileState {
  const file = seen.disk.files().findLast(({ path }) => path.endsWith(ending));
  return file ?? { path: '', written: 0, synced: 0, isSyncing: false };
}

export function bytesOnDisk(seen: Seen): number {
  return seen.disk.files().reduce((sum, { written }) => sum + written, 0);
}

/** The commands in that file, without its SELECTs. */
export function commandsIn(seen: Seen, ending: string): Bytes[] {
  const reader = new CommandReader(seen.disk.read(fileIn(seen, ending).path) ?? new Uint8Array(0));
  const lines: Bytes[] = [];
  for (let argv = reader.next(); typeof argv !== 'string'; argv = reader.next()) lines.push(argv.join(' '));
  return lines.filter((line) => !line.startsWith('SELECT '));
}

export function hasLogged(seen: Seen, text: string): boolean {
  return seen.node(1)?.log.some((line) => line.includes(text)) ?? false;
}
