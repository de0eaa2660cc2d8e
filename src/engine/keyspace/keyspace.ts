import type { Host } from '../base/host';
import type { Runtime } from '../structures/runtime';
import { ActiveExpiry } from './active-expiry';
import { Database } from './database';
import { Eviction } from './eviction';
import { type KeyspaceListener, KeyspaceState } from './keyspace-state';
import type { KeyspaceSettings } from './settings';
import { TableUpkeep } from './table-upkeep';

/** All the data of a node, and the three processes that look after it. */
export class Keyspace extends KeyspaceState {
  readonly databases: readonly Database[];
  readonly activeExpiry: ActiveExpiry;
  readonly eviction: Eviction;
  readonly tableUpkeep: TableUpkeep;

  constructor(host: Host, runtime: Runtime, settings: KeyspaceSettings, listener: KeyspaceListener) {
    super(host, runtime, settings, listener);
    this.databases = Array.from({ length: settings.databases }, (_, id) => new Database(id, this));
    this.activeExpiry = new ActiveExpiry(this, this.databases);
    this.eviction = new Eviction(this, this.databases);
    this.tableUpkeep = new TableUpkeep(host, settings, this.databases);
  }

  get keyCount(): number {
    return this.databases.reduce((sum, db) => sum + db.keys.size, 0);
  }
}
