import type { Bytes } from '../base/bytes';
import type { Server } from './server';

const LEVELS = ['debug', 'verbose', 'notice', 'warning'] as const;
const LEVEL_MARKS = '.-*#';

export type LogLevel = (typeof LEVELS)[number];

/** Writes a line of the server's log, if `loglevel` lets it through. `childPid` is for a forked child's lines. */
export function log(server: Server, level: LogLevel, text: Bytes, childPid?: number): void {
  const { host, settings } = server;
  const rank = LEVELS.indexOf(level);
  if (host.log === undefined || rank < LEVELS.indexOf(settings.loglevel)) return;
  const now = new Date(Math.floor(host.nowMicros() / 1000));
  const time = now.toUTCString().slice(5, 25) + now.toISOString().slice(19, 23);
  const writer = childPid === undefined ? `${pidOf(server)}:${roleMarkOf(server)}` : `${childPid}:C`;
  host.log(`${writer} ${time} ${LEVEL_MARKS[rank]} ${text}`);
}

function roleMarkOf({ commands, keyspace }: Server): string {
  if (commands.named('sentinel') !== undefined) return 'X';
  return keyspace.followsMaster ? 'S' : 'M';
}

/** A simulated process is the first of its machine, as in a container. */
export function pidOf({ host }: Server): number {
  return host.pid ?? 1;
}
