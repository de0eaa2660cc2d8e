import { type Bytes, bytesFromText, ownedSlice } from '../../base/bytes';
import { resolveEscapes } from '../../protocol/split-arguments';
import { checkLoadedFor } from '../../redis';
import { Connection } from '../../server/connection';
import { LabNode } from './node';
import { Onlooker } from './onlooker';
import type { Exchange } from './picture';

const MOST_EXCHANGES = 20;
const MOST_KEPT_BYTES = 2000;

/** A raw connection to a node, as `nc` gives: the learner writes every byte. */
export class ByHand {
  exchanges: Exchange[] = [];
  private node: LabNode;
  private connection: Connection | null = null;
  private onlooker = new Onlooker();
  private received: Bytes = '';

  constructor(private readonly seed: number) {
    this.node = new LabNode(seed);
  }

  /** The data stays. */
  hangUp(): void {
    this.connection?.hangUp();
    this.connection = null;
    this.exchanges = [];
  }

  /** Connects first, if the server has hung up. */
  send(text: string): void {
    const sent = resolveEscapes(bytesFromText(text.replace(/[\r\n]/g, '')));
    const connection = this.connected();
    const { server } = this.node;
    const commands = this.onlooker.commandsIn(sent);
    for (const argv of commands) checkLoadedFor(server, argv);
    this.received = '';
    connection.receive(sent);
    server.beforeSleep();

    const isClosed = connection.client.isClosed || this.node.hasExited;
    if (isClosed) this.connection = null;
    const exchange = {
      sent,
      commands,
      isIncomplete: !isClosed && this.onlooker.isInsideRequest,
      received: ownedSlice(this.received, 0, Math.min(this.received.length, MOST_KEPT_BYTES)),
      receivedBytes: this.received.length,
      isClosed,
    };
    this.exchanges = [...this.exchanges, exchange].slice(-MOST_EXCHANGES);
  }

  private connected(): Connection {
    if (this.node.hasExited) this.node = new LabNode(this.seed);
    if (this.connection !== null) return this.connection;
    this.onlooker = new Onlooker();
    return (this.connection = new Connection(this.node.server, {
      address: '127.0.0.1:50000',
      write: (bytes) => void (this.received += bytes),
      end: () => undefined,
    }));
  }
}
