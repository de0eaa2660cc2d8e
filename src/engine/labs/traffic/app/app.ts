import { Random } from '../../../base/random';
import {
  type Plan,
  REMEDIES,
  type Remedy,
  type Settings,
  type Tuning,
  TUNING,
  withDefaults,
} from '../experiment';
import { Meter } from '../meter';
import { Scheduler } from '../scheduler';
import { CacheNode } from '../services/cache-node';
import { Catalogue } from '../services/catalogue';
import { Database, type SqlServer } from '../services/database';
import { Gate } from '../services/gate';
import { LocalCache } from './local-cache';
import { CircuitBreaker, RateLimit } from './protections';

/** Of the products. */
const LOCAL_CACHE_SHARE = 0.5;
/** Of the database's capacity. */
const RATE_LIMIT_SHARE = 0.8;

/** What all the requests of one run share: a shop's application server, and the services behind it. */
export class App {
  readonly uses: Record<Remedy, boolean>;
  readonly tuning: Tuning;
  readonly scheduler = new Scheduler();
  readonly meter = new Meter();
  readonly random: Random;
  readonly catalogue: Catalogue;
  readonly redis: CacheNode;
  readonly database: Database;
  /** The servers that take reads, in turn. */
  readonly readers: SqlServer[];
  readonly connections: number;
  readonly capacity: number;
  readonly localCache: LocalCache;
  readonly rateLimit: RateLimit;
  readonly breaker = new CircuitBreaker();
  readonly missQueue: Gate;
  /** Background refreshes get half of the connections at most. */
  idleRefreshers: number;
  private reads = 0;

  constructor(
    readonly settings: Settings,
    { remedies, tuning }: Plan,
    seeds: Random,
  ) {
    const nextSeed = (): number => seeds.below(2 ** 31);
    this.uses = Object.fromEntries(REMEDIES.map((name) => [name, remedies.includes(name)])) as App['uses'];
    this.tuning = withDefaults(TUNING, tuning);
    this.random = new Random(nextSeed());
    this.catalogue = new Catalogue(settings.products, new Random(nextSeed()));
    this.redis = new CacheNode(this.scheduler, nextSeed());
    this.database = new Database(this.scheduler, settings, this.catalogue, new Random(nextSeed()));
    const { primary, replica } = this.database;
    this.readers = this.uses.replicaReads ? [primary, replica] : [primary];
    this.connections = this.readers.length * settings.connections;
    this.capacity = (this.connections * 1000) / settings.queryMs;
    this.localCache = new LocalCache(Math.ceil(settings.products * LOCAL_CACHE_SHARE));
    this.rateLimit = new RateLimit(this.capacity * RATE_LIMIT_SHARE);
    this.missQueue = new Gate(this.scheduler, this.connections);
    this.idleRefreshers = Math.ceil(this.connections / 2);
  }

  get nowMs(): number {
    return this.scheduler.nowMs;
  }

  get bloomBits(): number {
    return this.settings.products * this.tuning.bloomBitsPerId;
  }

  nextReader(): SqlServer {
    return this.readers[this.reads++ % this.readers.length];
  }
}
