import type { Bytes } from '../../base/bytes';
import type { Link, LinkListener, Network } from '../../base/network';
import type { Reply } from '../../protocol/reply';
import { encodeRequest, MalformedReply, ReplyReader } from '../../protocol/reply-reader';

/** A write that fits into the kernel's buffer succeeds, whether or not it is ever delivered. */
const SOCKET_BUFFER_BYTES = 4 * 2 ** 20;

export interface Outcome {
  /** Those that came, in order. */
  readonly replies: readonly Reply[];
  /** What was going on when the exchange broke off, if it did. */
  readonly brokenWhile: 'connecting' | 'writing' | 'reading' | null;
  readonly isTimedOut: boolean;
}

interface Exchange {
  readonly replies: Reply[];
  readonly expected: number;
  readonly timeoutMs: number;
  readonly done: (outcome: Outcome) => void;
}

/** MIGRATE's connection. Its reads block: while it waits, the whole process does nothing else. */
export class TargetLink implements LinkListener {
  /** The database that is known to be selected there. */
  db: Bytes | null = null;
  usedAt = 0;
  isClosed = false;
  private isOpen = false;
  private readonly link: Link;
  private readonly reader = new ReplyReader();
  private exchange: Exchange | null = null;
  private stopWaiting = (): void => {};

  constructor(
    private readonly network: Network,
    host: Bytes,
    port: number,
  ) {
    this.link = network.dial(host, port, this);
  }

  send(requests: readonly (readonly Bytes[])[], timeoutMs: number, done: (outcome: Outcome) => void): void {
    this.exchange = { replies: [], expected: requests.length, timeoutMs, done };
    for (const argv of requests) this.link.write(encodeRequest(argv));
    this.wait();
  }

  close(): void {
    this.isClosed = true;
    this.link.abort();
  }

  opened(): void {
    this.isOpen = true;
    this.wait();
  }

  received(chunk: Bytes): void {
    const { exchange, reader } = this;
    if (exchange === null) return this.close();
    reader.feed(chunk);
    try {
      for (let reply = reader.next(); reply !== undefined; reply = reader.next())
        exchange.replies.push(reply);
    } catch (error) {
      if (!(error instanceof MalformedReply)) throw error;
      return this.breakOff(false);
    }
    if (exchange.replies.length >= exchange.expected) this.finish(null, false);
    else this.wait();
  }

  closed(): void {
    this.breakOff(false);
  }

  /** Any progress starts the timeout again, so a large value may take longer than that to send. */
  private wait(): void {
    const { exchange, link } = this;
    if (exchange === null) return;
    const { unsentBytes } = link;
    this.stopWaiting();
    this.stopWaiting = this.network.waitOn(link, exchange.timeoutMs, () => {
      const isStillSending = link.unsentBytes > 0 && link.unsentBytes < unsentBytes;
      if (isStillSending) this.wait();
      else this.breakOff(true);
    });
  }

  private breakOff(isTimedOut: boolean): void {
    const isWriting = this.link.unsentBytes > SOCKET_BUFFER_BYTES;
    this.close();
    this.finish(!this.isOpen ? 'connecting' : isWriting ? 'writing' : 'reading', isTimedOut);
  }

  private finish(brokenWhile: Outcome['brokenWhile'], isTimedOut: boolean): void {
    const { exchange } = this;
    this.exchange = null;
    this.stopWaiting();
    exchange?.done({ replies: exchange.replies, brokenWhile, isTimedOut });
  }
}
