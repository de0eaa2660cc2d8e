import type { Bytes } from './bytes';

/** One end of a TCP connection that a node made or accepted. */
export interface Link {
  /** `host:port` of the far end. */
  readonly address: string;
  /** What was written and is not yet delivered. */
  readonly unsentBytes: number;
  /** May be called before the link has opened. */
  write(bytes: Bytes): void;
  /** Closes once all that was written is delivered. The listener hears nothing more. */
  end(): void;
  /** The same at once, dropping what is not yet delivered. */
  abort(): void;
}

/** The host calls these from its loop, never from inside `dial` or `write`, and gives `beforeSleep` a turn after. */
export interface LinkListener {
  opened?(): void;
  /** Chunks come in order, but may be cut or joined anywhere. */
  received(chunk: Bytes): void;
  /** The far end refused or hung up. An address that cannot be reached says nothing, so callers need a timeout. */
  closed(): void;
}

/** How a node reaches others. Clients of its main port come through `Connection` instead. */
export interface Network {
  /** The node's own address, as the others see it. */
  readonly ip: Bytes;
  dial(host: Bytes, port: number, listener: LinkListener): Link;
  /** Opens a second port, such as the cluster bus, for as long as the process lives. */
  listen(port: number, accept: (link: Link) => LinkListener): void;
  /**
   * A blocking read. Until the timeout, or a call of the function that it returns, the process hears this link
   * only: its clients, its timers and its other links all wait.
   */
  waitOn(link: Link, timeoutMs: number, timedOut: () => void): () => void;
}
