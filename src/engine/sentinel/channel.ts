import type { Bytes } from '../base/bytes';
import type { Link, Network } from '../base/network';
import type { Reply } from '../protocol/reply';
import { encodeRequest, MalformedReply, ReplyReader } from '../protocol/reply-reader';
import type { Address } from './address';
import { NEVER } from './timings';

type ReplyListener = (reply: Reply) => void;

/** A connection on which a Sentinel is an ordinary client. It never waits: each reply goes to a listener. */
export class Channel {
  readonly dialledAt: number;
  lastHeardAt = NEVER;
  private readonly link: Link;
  private readonly reader = new ReplyReader();
  private readonly listeners: (ReplyListener | undefined)[] = [];
  private onMessage: ReplyListener | undefined;
  private isClosed = false;

  /** `onClosed` is called once, whichever side closes. */
  constructor(
    network: Network,
    { ip, port }: Address,
    private readonly now: () => number,
    private readonly onClosed: () => void,
  ) {
    this.dialledAt = now();
    this.link = network.dial(ip, port, { received: (chunk) => this.read(chunk), closed: () => this.close() });
  }

  /** Commands that are not yet answered. */
  get pending(): number {
    return this.listeners.length;
  }

  send(argv: readonly Bytes[], onReply?: ReplyListener): void {
    this.listeners.push(onReply);
    this.link.write(encodeRequest(argv));
  }

  subscribe(argv: readonly Bytes[], onMessage: ReplyListener): void {
    this.onMessage = onMessage;
    this.send(argv);
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.link.abort();
    this.onClosed();
  }

  private read(chunk: Bytes): void {
    this.lastHeardAt = this.now();
    this.reader.feed(chunk);
    try {
      while (!this.isClosed) {
        const reply = this.reader.next();
        if (reply === undefined) return;
        (this.listeners.length > 0 ? this.listeners.shift() : this.onMessage)?.(reply);
      }
    } catch (error) {
      if (!(error instanceof MalformedReply)) throw error;
      this.close();
    }
  }
}
