import type { Bytes } from '../base/bytes';
import type { Server } from './server';

/** A name and the rest of its line, as in redis.conf. */
export type Directive = readonly [name: string, value: Bytes];

/** How a process was started. */
export interface Startup {
  readonly directives: readonly Directive[];
  /** `redis-server --sentinel` */
  readonly isSentinel: boolean;
}

/** A part of the server whose code is loaded on demand, such as persistence or replication. */
export interface Feature {
  /** Directives that it reads from `Startup` itself, such as `sentinel`. The configuration skips them. */
  readonly ownDirectives?: readonly string[];
  /**
   * Hooks into a node, which may have been running for a while. So that a replay does not depend on when code
   * arrived, a feature that is not in use draws no random number, counts no work and sets no timer.
   */
  attach(server: Server, startup: Startup): void;
  /** On a new node only, once every feature is attached: reads files, opens ports. May throw `StartupError`. */
  start?(server: Server, startup: Startup): void;
}
