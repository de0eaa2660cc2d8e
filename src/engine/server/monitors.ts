import type { Bytes } from '../base/bytes';
import { status } from '../protocol/reply';
import { quote } from '../protocol/split-arguments';
import type { Client } from './client';
import type { Server } from './server';

/** The clients that have sent MONITOR. */
export class Monitors {
  private readonly clients = new Set<Client>();

  constructor(private readonly server: Server) {
    server.hooks.clientReset.push((client) => {
      this.clients.delete(client);
      client.isMonitor = false;
    });
  }

  add(client: Client): void {
    this.clients.add(client);
    client.isMonitor = true;
  }

  /** Shows them a command of `sender`. */
  feed(sender: Client, argv: readonly Bytes[]): void {
    if (this.clients.size === 0) return;
    const micros = Math.floor(this.server.host.nowMicros());
    const time = `${Math.floor(micros / 1e6)}.${String(micros % 1e6).padStart(6, '0')}`;
    const source = sender.scriptCall === null ? sender.peer.address : 'lua';
    const line = status(`${time} [${sender.db.id} ${source}] ${argv.map(quote).join(' ')}`);
    for (const client of this.clients) client.send(line);
  }
}
