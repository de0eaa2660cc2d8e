import { type Bytes, ownedSlice } from '../base/bytes';
import type { Call } from './call';
import type { Server } from './server';

const MAX_ARGUMENTS = 32;
const MAX_ARGUMENT_BYTES = 128;

export interface SlowLogEntry {
  readonly id: number;
  readonly unixSeconds: number;
  readonly micros: number;
  readonly argv: readonly Bytes[];
  readonly address: string;
  readonly clientName: Bytes;
}

/** The latest commands that ran for too long. Time spent queueing, blocked or on the network is not counted. */
export class SlowLog {
  /** Oldest first. */
  readonly entries: SlowLogEntry[] = [];
  private nextId = 0;

  constructor(private readonly server: Server) {
    server.config.watch('slowlog-max-len', () => this.trim());
    server.config.watch('slowlog-log-slower-than', () => this.trim());
  }

  consider(call: Call, micros: number): void {
    const threshold = this.server.settings['slowlog-log-slower-than'];
    if (micros >= threshold && threshold >= 0) this.add(call, micros);
  }

  private add({ command, client, shownArgv }: Call, micros: number): void {
    if (command.declaration.flags.includes('skip_slowlog')) return;
    this.entries.push({
      id: this.nextId++,
      unixSeconds: this.server.unixSeconds,
      micros,
      argv: abridge(shownArgv),
      address: client.peer.address,
      clientName: client.name ?? '',
    });
    this.trim();
  }

  /** A log that is switched off keeps what it has. */
  private trim(): void {
    const { settings } = this.server;
    if (settings['slowlog-log-slower-than'] < 0) return;
    while (this.entries.length > settings['slowlog-max-len']) this.entries.shift();
  }
}

function abridge(argv: readonly Bytes[]): Bytes[] {
  const kept = argv.slice(0, MAX_ARGUMENTS).map((argument) => {
    const excess = argument.length - MAX_ARGUMENT_BYTES;
    return excess > 0 ? `${ownedSlice(argument, 0, MAX_ARGUMENT_BYTES)}... (${excess} more bytes)` : argument;
  });
  if (argv.length > MAX_ARGUMENTS) {
    kept[MAX_ARGUMENTS - 1] = `... (${argv.length - MAX_ARGUMENTS + 1} more arguments)`;
  }
  return kept;
}
