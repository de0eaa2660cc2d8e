import type { Bytes } from '../../../src/engine/base/bytes';
import type { WireReply } from '../../oracle/wire-reply';

/** One process of a deployment. */
export interface Member {
  readonly ip: string;
  readonly port: number;
  call(...argv: Bytes[]): Promise<WireReply>;
  /** From now on, collects what is published there, as `channel message`. */
  listen(): Promise<() => string[]>;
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
