import type { Bytes } from '../../base/bytes';
import { Connection, type Socket } from '../../server/connection';
import type { Server } from '../../server/server';
import type { KernelSocket } from './kernel';
import { Onlooker } from './onlooker';

/** A connection that the server has accepted. What the node writes waits here until the loop sends it. */
export class Served implements Socket {
  output: Bytes = '';
  isClosing = false;
  readonly connection: Connection;
  readonly onlooker = new Onlooker();

  constructor(
    server: Server,
    readonly socket: KernelSocket,
    readonly address: string,
    private readonly needsWrite: (served: Served) => void,
  ) {
    this.connection = new Connection(server, this);
  }

  get unsentBytes(): number {
    return this.output.length;
  }

  write(bytes: Bytes): void {
    this.output += bytes;
    this.needsWrite(this);
  }

  end(): void {
    this.isClosing = true;
    this.needsWrite(this);
  }

  abort(): void {
    this.output = '';
    this.end();
  }
}
