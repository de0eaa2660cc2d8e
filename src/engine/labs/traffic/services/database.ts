import type { Random } from '../../../base/random';
import type { Settings } from '../experiment';
import type { Program, Scheduler } from '../scheduler';
import type { Catalogue } from './catalogue';
import { Gate } from './gate';

/** A query takes its usual time, give or take this share. */
const QUERY_SPREAD = 0.25;

export interface Row {
  id: number;
  /** Every UPDATE raises it. */
  version: number;
}

/** Null means that there is no such row. */
export type QueryResult = Row | null | 'failed';

/** One server's connections, and the rows that have changed as far as it knows. */
export interface SqlServer {
  pool: Gate;
  versions: Map<number, number>;
}

/** A model of a SQL database: a primary, and a replica that applies the primary's binlog late. */
export class Database {
  /** It accepts connections and never answers. */
  isDown = false;
  readonly primary: SqlServer;
  readonly replica: SqlServer;
  /** Each hears of a change once the replica has applied it. */
  readonly binlogSubscribers: ((row: Row) => void)[] = [];
  /** The product whose page takes a slow query to build. */
  slowId: number | null = null;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly settings: Settings,
    private readonly catalogue: Catalogue,
    private readonly random: Random,
  ) {
    const newServer = (): SqlServer => ({
      pool: new Gate(scheduler, settings.connections),
      versions: new Map(),
    });
    this.primary = newServer();
    this.replica = newServer();
  }

  /** It sees the row as it was when the query began. The caller holds one of the server's connections. */
  *select(server: SqlServer, id: number): Program<QueryResult> {
    const row = this.catalogue.has(id) ? { id, version: server.versions.get(id) ?? 0 } : null;
    const usualMs = id === this.slowId ? this.settings.hotQueryMs : this.settings.queryMs;
    return (yield* this.work(usualMs)) ? row : 'failed';
  }

  /** It commits as it ends. The caller holds one of the primary's connections. */
  *update(id: number): Program<QueryResult> {
    if (!(yield* this.work(this.settings.queryMs))) return 'failed';
    const row = { id, version: (this.primary.versions.get(id) ?? 0) + 1 };
    this.primary.versions.set(id, row.version);
    this.scheduler.after(this.settings.lagMs, () => {
      this.replica.versions.set(id, row.version);
      for (const hear of this.binlogSubscribers) hear(row);
    });
    return row;
  }

  private *work(usualMs: number): Program<boolean> {
    const { isDown, random, settings } = this;
    yield isDown ? settings.timeoutMs : usualMs * (1 + QUERY_SPREAD * (2 * random.fraction() - 1));
    return !isDown;
  }
}
