import type { Bytes } from '../../base/bytes';
import { ProtocolError, RequestParser } from '../../protocol/request-parser';

/** Parses beside a connection's own parser, which shows nobody what it has found. */
export class Onlooker {
  private readonly parser = new RequestParser({ maxBulkBytes: () => Infinity, authenticated: () => true });

  get isInsideRequest(): boolean {
    return this.parser.isInsideRequest;
  }

  /** The commands that this chunk completes. A fault is left for the node's own parser to answer. */
  commandsIn(chunk: Bytes): Bytes[][] {
    const commands: Bytes[][] = [];
    this.parser.feed(chunk);
    try {
      for (let argv = this.parser.next(); argv !== null; argv = this.parser.next()) commands.push(argv);
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
    }
    return commands;
  }
}
