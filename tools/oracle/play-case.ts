import { type Case, type Mark, RESP3_CONNECTION, type Step } from './case-file';
import { Client } from './client';
import { maskReply, sortReply, spellReply } from './notation';
import type { Server } from './server';
import { textOf, type WireReply } from './wire-reply';

/**
 * A server refuses an unknown command at once, even while clients are paused, and MONITOR does not show it.
 * So its error says "I have been round my event loop" and disturbs next to nothing.
 */
const BARRIER = 'barrier';

/** Enough for a command to be read, for its replies to be written, and for them to be read here. */
const QUIET_ROUNDS = 3;

/** A long request takes the server many rounds to read, so silence is believed only after more of them. */
const QUIET_ROUNDS_FOR_NO_REPLY = 20;

/** Plays a case on a fresh server, and returns it with the replies that this server gave. */
export async function playCase(server: Server, script: Case): Promise<Case> {
  const player = new Player(server, await Client.connect(server));
  await player.pauseCron();
  const steps: Step[] = [];
  for (const step of script.steps) steps.push({ ...step, replyLines: await player.play(step) });
  return { ...script, steps };
}

class Player {
  private readonly clients = new Map<string, Client>();

  constructor(
    private readonly server: Server,
    private control: Client,
  ) {}

  /** Cron rehashes and expires at moments that differ from run to run. */
  async pauseCron(): Promise<void> {
    await prepare(this.control, 'DEBUG', 'PAUSE-CRON', '1');
  }

  async play(step: Step): Promise<string[]> {
    if (step.mark === 'wait' || step.mark === 'close') {
      if (step.mark === 'wait') await this.server.wait(Number(step.argv[0]));
      else this.close(step.connection);
      await this.settle(QUIET_ROUNDS);
      return this.collectOthers(step);
    }

    const client = await this.clientNamed(step.connection);
    const receivedBefore = client.bytesReceived;
    if (step.mark === 'raw') client.write(step.argv.join(''));
    else client.send(step.argv);
    await this.settle(QUIET_ROUNDS);
    if (client.bytesReceived === receivedBefore) await this.settle(QUIET_ROUNDS_FOR_NO_REPLY);

    const ownLines = this.collect(step.connection, step.mark).flat();
    return [...(ownLines.length > 0 ? ownLines : ['(no reply)']), ...this.collectOthers(step)];
  }

  private async clientNamed(name: string): Promise<Client> {
    let client = this.clients.get(name);
    if (client === undefined) {
      client = await Client.connect(this.server);
      this.clients.set(name, client);
      if (name === RESP3_CONNECTION) await prepare(client, 'HELLO', '3');
    }
    return client;
  }

  private close(name: string): void {
    this.clients.get(name)?.close();
    this.clients.delete(name);
  }

  /** Waits until the server has sent all that it is going to send, without guessing at a time for that. */
  private async settle(quietRounds: number): Promise<void> {
    for (let quiet = 0; quiet < quietRounds;) {
      const before = this.bytesReceived();
      this.control.send([BARRIER]);
      // A case may kill every connection, this one too.
      if ((await this.control.receive()) === null) this.control = await Client.connect(this.server);
      quiet = this.bytesReceived() === before ? quiet + 1 : 0;
    }
  }

  private bytesReceived(): number {
    return [...this.clients.values()].reduce((sum, client) => sum + client.bytesReceived, 0);
  }

  /** What the step made the server send unasked: a message, say, or the answer to a blocked command. */
  private collectOthers(step: Step): string[] {
    return [...this.clients.keys()].flatMap((name) =>
      this.collect(name, step.mark).flatMap(([first, ...rest]) => [`${name}< ${first}`, ...rest]),
    );
  }

  /** The lines of each reply that is waiting on a connection. */
  private collect(name: string, mark: Mark | null): string[][] {
    const client = this.clients.get(name)!;
    const replies: string[][] = [];
    for (let reply = client.take(); reply !== null; reply = client.take()) {
      replies.push(spellReply(applyMark(reply, mark)));
    }
    if (client.closed) {
      replies.push(['(connection closed)']);
      this.clients.delete(name);
    }
    return replies;
  }
}

/** Sends a command that the case relies on but does not show. */
async function prepare(client: Client, ...argv: string[]): Promise<void> {
  const reply = await client.call(...argv);
  if (reply.type === '-') throw new Error(`${argv.join(' ')} was refused: ${textOf(reply)}`);
}

function applyMark(reply: WireReply, mark: Mark | null): WireReply {
  if (mark === 'varies') return maskReply(reply);
  if (mark === 'unordered') return sortReply(reply, 1);
  return mark === 'unordered-pairs' ? sortReply(reply, 2) : reply;
}
