import type { Bytes } from '../base/bytes';
import { encodeRequest } from '../protocol/reply-reader';
import type { Server } from '../server/server';
import { SMALLEST_BLOCK_BYTES } from './backlog';
import type { History } from './history';

/** Turns a master's writes into the command stream (`replicationFeedSlaves`). */
export class Stream {
  /** Null makes the next write begin with SELECT, which a replica that joins there needs. */
  selectedDb: number | null = null;

  constructor(
    private readonly server: Server,
    private readonly history: History,
  ) {}

  /** `db` is null for a command that touches no data. A replica only passes on its master's bytes. */
  write(db: number | null, argv: readonly Bytes[]): void {
    const { history } = this;
    if (!this.server.role.writesStream) return;
    if (db !== null && db !== this.selectedDb) {
      history.append(encodeRequest(['SELECT', String(db)]));
      this.selectedDb = db;
    }
    const request = encodeRequest(argv);
    if (request.length <= SMALLEST_BLOCK_BYTES) return history.append(request);

    // Redis adds each argument by itself, and that decides how long the backlog's blocks are.
    history.append(`*${argv.length}\r\n`);
    for (const argument of argv) {
      for (const piece of [`$${argument.length}\r\n`, argument, '\r\n']) history.append(piece);
    }
  }

  /** Replicas acknowledge once a second by themselves. This makes them do it at once. */
  askForAcks(): void {
    this.write(null, ['REPLCONF', 'GETACK', '*']);
  }
}
