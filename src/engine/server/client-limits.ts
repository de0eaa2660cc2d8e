import type { Client } from './client';
import { outputListBytes } from './client-info';
import type { Server } from './server';

/** Closes clients that stay idle for too long (`timeout`) or read too slowly (`client-output-buffer-limit`). */
export class ClientLimits {
  /** Since which second. */
  private readonly overSoftLimit = new Map<Client, number>();

  constructor(private readonly server: Server) {
    server.hooks.cron.push(() => {
      this.closeIdleClients();
      for (const client of this.overSoftLimit.keys()) {
        if (this.hasTooMuchOutput(client)) server.disconnect(client, true);
      }
    });
    server.hooks.clientClosed.push((client) => this.overSoftLimit.delete(client));
  }

  /** The hard limit counts at once. The soft one counts if the output stays above it for long enough. */
  hasTooMuchOutput(client: Client): boolean {
    const { settings } = this.server;
    const limit = settings['client-output-buffer-limit'][client.type];
    const bytes = outputListBytes(client);
    // With a lower limit, a partial resync could be accepted and then always cut off.
    const leastHardBytes = client.type === 'replica' ? settings['repl-backlog-size'] : 0;
    if (limit.hardBytes > 0 && bytes >= Math.max(limit.hardBytes, leastHardBytes)) return true;
    if (limit.softBytes === 0 || bytes < limit.softBytes) {
      this.overSoftLimit.delete(client);
      return false;
    }
    const since = this.overSoftLimit.get(client) ?? this.second;
    this.overSoftLimit.set(client, since);
    return this.second - since > limit.softSeconds;
  }

  private get second(): number {
    return Math.floor(this.server.keyspace.now / 1000);
  }

  /** A client that is waiting for the server is not idle. */
  private closeIdleClients(): void {
    const { server } = this;
    const { timeout } = server.settings;
    if (timeout === 0) return;
    for (const client of server.clients.values()) {
      if (client.type !== 'normal' || client.isMonitor || client.isWaiting) continue;
      if (this.second - Math.floor(client.lastActiveAt / 1000) > timeout) server.disconnect(client, true);
    }
  }
}
