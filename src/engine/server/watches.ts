import type { Bytes } from '../base/bytes';
import type { Database } from '../keyspace/database';
import type { Client } from './client';
import { KeyIndex } from './key-index';
import type { Server } from './server';

export interface Watch {
  readonly client: Client;
  readonly db: Database;
  readonly key: Bytes;
  /** The key was dead already when it was watched, so its deletion changes nothing that the client saw. */
  wasDead: boolean;
}

/** WATCH: remembers whether any of a client's keys has changed, so that its EXEC can refuse. */
export class Watches {
  readonly index = new KeyIndex<Watch>();

  constructor({ hooks, keyspace: { databases } }: Server) {
    hooks.keyModified.push((db, key) => this.keyChanged(db, key));
    hooks.flushing.push((dbs) => dbs.forEach((db) => this.dataReplaced(databases[db], null)));
    hooks.swapping.push((first, second) => {
      this.dataReplaced(databases[first], databases[second]);
      this.dataReplaced(databases[second], databases[first]);
    });
    hooks.clientReset.push((client) => this.endTransaction(client));
  }

  add(client: Client, key: Bytes): void {
    const { db } = client;
    for (const other of this.index.get(db.id, key) ?? []) {
      if (other.client === client) return;
    }
    const watch = { client, db, key, wasDead: db.isExpired(key) };
    client.watches.push(watch);
    this.index.add(db.id, key, watch);
  }

  /** Running out of time counts as a change, even if nothing has deleted the key yet. */
  isBroken(client: Client): boolean {
    return (
      client.sawWatchedChange || client.watches.some(({ db, key, wasDead }) => !wasDead && db.isExpired(key))
    );
  }

  clear(client: Client): void {
    for (const watch of client.watches.splice(0)) this.index.delete(watch.db.id, watch.key, watch);
    client.sawWatchedChange = false;
  }

  endTransaction(client: Client): void {
    client.transaction = null;
    this.clear(client);
  }

  private keyChanged(db: number, key: Bytes): void {
    const watches = this.index.get(db, key);
    if (watches === undefined) return;
    for (const watch of watches) {
      if (watch.wasDead && watch.db.keys.find(key) === null) {
        watch.wasDead = false;
      } else {
        watch.db.keys.runtime.probe?.noticed(watch.client, { kind: 'touch', key });
        this.clear(watch.client);
        watch.client.sawWatchedChange = true;
      }
    }
  }

  /** A key that is absent or dead both before and after has not changed. */
  private dataReplaced(db: Database, incoming: Database | null): void {
    for (const key of this.index.keysIn(db.id)) {
      const exists = db.keys.find(key) !== null;
      const willExist = incoming !== null && incoming.keys.find(key) !== null;
      const willBeDead = willExist && incoming.isExpired(key);
      for (const watch of this.index.get(db.id, key) ?? []) {
        if ((exists && !watch.wasDead) || (willExist && !willBeDead)) watch.client.sawWatchedChange = true;
        else watch.wasDead = willBeDead;
      }
    }
  }
}
