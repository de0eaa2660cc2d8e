import type { Bytes } from '../../base/bytes';
import { isErrorReply, type Reply } from '../../protocol/reply';
import { encodeRequest } from '../../protocol/reply-reader';
import type { Timer } from '../../server/timers';
import type { Agenda } from './agenda';
import type { Line, Pool } from './line';
import type { ClientName, Request } from './picture';

const TOO_MANY_CLIENTS = 'ERR max number of clients reached';

export interface CallerOptions {
  client: ClientName;
  pool: Pool;
  /** For the wait for a connection, and again for the replies. Zero waits for ever. */
  timeoutMicros: number;
  keepsConnection: boolean;
}

type Done = (request: Request, replies: Reply[]) => void;

/** One thread of an application. It sends some commands, and can do nothing else until it has all their replies. */
export class Caller {
  /** Ends the request that is under way. */
  private end: ((outcome: Request['outcome']) => void) | null = null;
  private deadline: Timer | null = null;

  constructor(
    private readonly agenda: Agenda,
    private readonly options: CallerOptions,
  ) {}

  call(commands: readonly Bytes[][], done: Done): void {
    const { agenda } = this;
    const { client, pool, keepsConnection } = this.options;
    const request: Request = {
      client,
      commands: commands.length,
      start: agenda.now,
      borrowedAt: null,
      sentAt: null,
      readAt: null,
      end: agenda.now,
      outcome: 'unanswered',
    };
    const replies: Reply[] = [];
    let borrowed: Line | null = null;

    const end = (outcome: Request['outcome']): void => {
      this.end = null;
      this.clearDeadline();
      Object.assign(request, { end: agenda.now, outcome });
      // A reply may still come on a connection that timed out, so it cannot be used again.
      const isSound = outcome === 'ok' || outcome === 'error';
      if (borrowed === null) pool.stopWaiting(take);
      else if (outcome !== 'unanswered') pool.giveBack(borrowed, isSound && keepsConnection);
      done(request, replies);
    };
    const replied = (reply: Reply): void => {
      replies.push(reply);
      if (isErrorReply(reply) && reply.text === TOO_MANY_CLIENTS) end('rejected');
      else if (replies.length === commands.length) end(replies.some(isErrorReply) ? 'error' : 'ok');
    };
    const take = (line: Line): void => {
      borrowed = line;
      request.borrowedAt = agenda.now;
      this.clearDeadline();
      line.whenOpen(() => {
        request.sentAt = agenda.now;
        this.setDeadline(() => end('timeout'));
        const wasRead = (micros: number): void => void (request.readAt ??= micros);
        line.ask(
          { client, replied, wasRead, lost: () => end('closed') },
          commands.map(encodeRequest).join(''),
        );
      });
    };

    this.end = end;
    pool.borrow(take);
    if (borrowed === null) this.setDeadline(() => end('no-connection'));
  }

  /** The run is over. */
  giveUp(): void {
    this.end?.('unanswered');
  }

  private setDeadline(expire: () => void): void {
    const { timeoutMicros } = this.options;
    if (timeoutMicros > 0) this.deadline = this.agenda.after(timeoutMicros, expire);
  }

  private clearDeadline(): void {
    if (this.deadline !== null) this.agenda.cancel(this.deadline);
    this.deadline = null;
  }
}
