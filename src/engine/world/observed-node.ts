import type { Server } from '../server/server';
import { Inspector } from './inspect';
import { Recorder } from './probe/recorder';

/** A server, with what makes its frames and its pictures. */
export class ObservedNode {
  readonly recorder: Recorder;
  readonly inspector: Inspector;

  constructor(
    readonly server: Server,
    isProbed = true,
  ) {
    this.recorder = new Recorder(server);
    this.inspector = new Inspector(server, this.recorder);
    if (isProbed) server.runtime.probe = this.recorder;
  }
}
