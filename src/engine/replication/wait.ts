import type { Reply } from '../protocol/reply';
import { type Call, NO_REPLY } from '../server/call';
import type { Client } from '../server/client';
import type { Server } from '../server/server';
import type { Downstream } from './downstream';
import type { Stream } from './stream';

/** Clients in WAIT. It only reports how far a write has got: it neither delays nor undoes one. */
export class Waiters {
  private readonly waiting = new Map<Client, { call: Call; replicas: number }>();
  private owesRequest = false;

  constructor(
    private readonly server: Server,
    private readonly downstream: Downstream,
    private readonly stream: Stream,
  ) {}

  wait(call: Call, replicas: number, timeoutMs: number): Reply | typeof NO_REPLY {
    const { client } = call;
    const offset = client.writeOffset;
    const count = (): number => this.downstream.countAcknowledging(offset);
    if (count() >= replicas || !client.mayBlock) return count();
    this.waiting.set(client, { call, replicas });
    this.owesRequest = true;
    return this.server.blocking.block(call, {
      keys: [],
      type: null,
      timeoutMs,
      serve: () => NO_REPLY,
      timeoutReply: count,
    });
  }

  /** Answers those that have enough, and runs what they have sent since. One request for ACKs serves all. */
  beforeSleep(): void {
    const { blocking, pause } = this.server;
    if (this.waiting.size === 0) return;
    for (const [client, { call, replicas }] of this.waiting) {
      const count = this.downstream.countAcknowledging(client.writeOffset);
      if (client.blocked?.call === call && count >= replicas) blocking.unblock(client, count);
      if (client.blocked?.call !== call) this.waiting.delete(client);
    }
    blocking.resumeClients();
    // During a pause the offset must stand still.
    if (!this.owesRequest || pause.mode !== null) return;
    this.owesRequest = false;
    this.stream.askForAcks();
  }
}
