import type { Bytes } from '../base/bytes';
import type { Server } from '../server/server';

/** Redis gives up for a tick once it has met this many keys that are still alive. */
const LIVING_KEYS_PER_TICK = 4;

/** A master knows nothing of what clients write to a writable replica, so that expires here (`expireSlaveKeys`). */
export class LocalExpiry {
  /** The one that was looked at longest ago comes first. */
  private readonly keys = new Map<string, { db: number; key: Bytes }>();

  constructor(private readonly server: Server) {
    const { keyspace, hooks } = server;
    keyspace.onDeadlineSet = (db, key) => {
      const client = server.currentClient;
      const isOwnWrite = client !== null && !client.isObeyed && !server.settings['replica-read-only'];
      if (keyspace.followsMaster && isOwnWrite) this.keys.set(`${db} ${key}`, { db, key });
    };
    hooks.flushing.push((dbs) => dbs.length === keyspace.databases.length && this.keys.clear());
    hooks.cron.push(() => this.keys.size > 0 && this.sweep());
  }

  get size(): number {
    return this.keys.size;
  }

  private sweep(): void {
    const { keyspace, cron, propagation } = this.server;
    if (!keyspace.followsMaster) return this.keys.clear();
    if (!cron.expiresActively || keyspace.isFrozen) return;
    let living = 0;
    for (const [name, entry] of this.keys) {
      const db = keyspace.databases[entry.db];
      const deadline = db.expires.find(entry.key)?.value;
      this.keys.delete(name);
      if (deadline === undefined) continue;
      if (keyspace.now > deadline) {
        db.expire(entry.key);
      } else {
        this.keys.set(name, entry);
        if (++living === LIVING_KEYS_PER_TICK) break;
      }
    }
    propagation.flush();
  }
}
