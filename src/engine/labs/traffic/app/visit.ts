import type { Bytes } from '../../../base/bytes';
import type { Reply } from '../../../protocol/reply';
import type { Program } from '../scheduler';
import type { QueryResult, SqlServer } from '../services/database';
import type { Gate } from '../services/gate';
import type { App } from './app';

/** Something that a visit did. */
export type Deed = { atMs: number } & (
  | { place: 'redis'; argv: Bytes[]; reply: Reply }
  | { place: 'database'; verb: 'select' | 'update'; result: QueryResult; tookMs: number }
  | { place: 'waiting' | 'pool'; tookMs: number }
);

/** One request's or background job's way to Redis, the database and the clock. It remembers what it did. */
export class Visit {
  readonly startMs: number;
  readonly deeds: Deed[] = [];
  /** Behind a mutex or in the application's queue. */
  waitedMs = 0;

  constructor(
    readonly app: App,
    /** Of the product. */
    readonly id: number,
  ) {
    this.startMs = app.nowMs;
  }

  get elapsedMs(): number {
    return this.app.nowMs - this.startMs;
  }

  *redis(...argv: Bytes[]): Program<Reply> {
    const reply = this.send(argv);
    yield this.app.redis.replyDelayMs;
    return reply;
  }

  /** Several commands in one round trip. */
  *pipeline(commands: Bytes[][]): Program<Reply[]> {
    const replies = commands.map((argv) => this.send(argv));
    yield this.app.redis.replyDelayMs;
    return replies;
  }

  select(): Program<QueryResult> {
    const server = this.app.nextReader();
    return this.query(server, 'select', this.app.database.select(server, this.id));
  }

  update(): Program<QueryResult> {
    const { database } = this.app;
    return this.query(database.primary, 'update', database.update(this.id));
  }

  *sleep(ms: number): Program {
    const { meter, nowMs } = this.app;
    this.deeds.push({ place: 'waiting', atMs: nowMs, tookMs: ms });
    this.waitedMs += ms;
    meter.sleepers++;
    yield ms;
    meter.sleepers--;
  }

  *enter(gate: Gate, place: 'waiting' | 'pool', patienceMs: number): Program<boolean> {
    const atMs = this.app.nowMs;
    const isIn = yield* gate.enter(patienceMs);
    const tookMs = this.app.nowMs - atMs;
    if (tookMs > 0) this.deeds.push({ place, atMs, tookMs });
    if (place === 'waiting') this.waitedMs += tookMs;
    return isIn;
  }

  private send(argv: Bytes[]): Reply {
    const reply = this.app.redis.execute(argv);
    this.deeds.push({ place: 'redis', atMs: this.app.nowMs, argv, reply });
    return reply;
  }

  private *query(
    { pool }: SqlServer,
    verb: 'select' | 'update',
    work: Program<QueryResult>,
  ): Program<QueryResult> {
    const { app, id } = this;
    app.meter.countQuery({ isMadeUp: !app.catalogue.has(id), isHot: id === app.database.slowId });
    if (!(yield* this.enter(pool, 'pool', app.settings.timeoutMs))) return 'failed';
    const atMs = app.nowMs;
    const result = yield* work;
    pool.leave();
    this.deeds.push({ place: 'database', atMs, verb, result, tookMs: app.nowMs - atMs });
    return result;
  }
}
