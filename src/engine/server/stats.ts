import type { Bytes } from '../base/bytes';

/** The server's counters, which CONFIG RESETSTAT replaces with new ones. */
export class ServerStats {
  connectionsReceived = 0;
  connectionsRejected = 0;
  commandsProcessed = 0;
  netInputBytes = 0;
  netOutputBytes = 0;
  errorReplies = 0;
  readonly errorsByCode = new Map<Bytes, number>();

  countError(text: Bytes): void {
    const space = text.slice(0, 32).indexOf(' ');
    const code = space < 0 ? 'ERR' : text.slice(0, space);
    this.errorReplies++;
    this.errorsByCode.set(code, (this.errorsByCode.get(code) ?? 0) + 1);
  }
}
