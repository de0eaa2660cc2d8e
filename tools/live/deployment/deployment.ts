import type { Bytes } from '../../../src/engine/base/bytes';
import type { WireReply } from '../../oracle/wire-reply';

const POLL_MS = 10;
const PATIENCE_MS = 60_000;

/** A connection that stays open. */
export interface Line {
  send(argv: readonly Bytes[]): void;
  /** The next reply or message, if it has arrived. */
  take(): WireReply | null;
}

/** One process of a deployment. */
export interface Member {
  readonly ip: string;
  readonly port: number;
  call(...argv: Bytes[]): Promise<WireReply>;
  /** From now on, collects what is published there, as `channel message`. */
  listen(): Promise<() => string[]>;
  connect(): Promise<Line>;
  /** What the present process has logged. */
  log(): string;
  kill(): Promise<void>;
  restart(): Promise<void>;
}

/** Real processes on loopback, or nodes of a simulated site. One scenario drives both. */
export interface Deployment {
  startServer(directives: readonly (readonly [string, string])[]): Promise<Member>;
  /** Each statement is what follows `sentinel` in its file. */
  startSentinel(statements: readonly string[]): Promise<Member>;
  wait(ms: number): Promise<void>;
  stop(): Promise<void>;
}

export async function until(
  deployment: Deployment,
  what: string,
  isDone: () => boolean | Promise<boolean>,
): Promise<void> {
  for (let waitedMs = 0; !(await isDone()); waitedMs += POLL_MS) {
    if (waitedMs > PATIENCE_MS) throw new Error(`Waited in vain for ${what}`);
    await deployment.wait(POLL_MS);
  }
}
