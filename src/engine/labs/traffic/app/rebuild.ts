import type { Outcome } from '../picture';
import type { Program } from '../scheduler';
import type { Row } from '../services/database';
import { commandsToStore, commandToStoreNull, copyFrom, drawTtlMs, lockKey, productKey } from './copies';
import { Visit } from './visit';

const RETRY_MS = 50;
/** The application's queue is more patient than the connection pool, by this factor. */
const QUEUE_PATIENCE = 5;

export interface Answer {
  outcome: Outcome;
  /** Null if there is no such product. Missing if the request failed to find out. */
  row?: Row | null;
  /** How far the copy was past its expiry. */
  overdueMs?: number;
}

/** What a request does after a miss. */
export function* rebuild(visit: Visit): Program<Answer> {
  const { uses, settings } = visit.app;
  if (!uses.mutex) return yield* loadInTurn(visit);

  while (!(yield* tryLock(visit))) {
    if (visit.elapsedMs > settings.timeoutMs) return { outcome: 'timedOut' };
    yield* visit.sleep(RETRY_MS);
    const rebuilt = yield* lookAgain(visit);
    if (rebuilt !== null) return rebuilt;
  }
  // The previous holder may have finished between this request's miss and its lock.
  const answer = (yield* lookAgain(visit)) ?? (yield* loadInTurn(visit));
  yield* unlock(visit);
  return answer;
}

/** The request that sets it off does not wait for it. With no thread idle, a later request will try again. */
export function refreshInBackground({ app, id }: Visit): void {
  if (app.idleRefreshers > 0) app.scheduler.start(refresh(new Visit(app, id)));
}

function* refresh(visit: Visit): Program {
  const { app } = visit;
  app.idleRefreshers--;
  if (yield* tryLock(visit)) {
    yield* load(visit);
    yield* unlock(visit);
    app.meter.keepIfSlowest('refresh', visit);
  }
  app.idleRefreshers++;
}

function* loadInTurn(visit: Visit): Program<Answer> {
  const { uses, missQueue, settings } = visit.app;
  if (!uses.queue) return yield* load(visit);
  const mustWait = missQueue.isFull;
  if (!(yield* visit.enter(missQueue, 'waiting', QUEUE_PATIENCE * settings.timeoutMs))) {
    return { outcome: 'timedOut' };
  }
  const answer = (mustWait ? yield* lookAgain(visit) : null) ?? (yield* load(visit));
  missQueue.leave();
  return answer;
}

/** Asks the database, and caches what it says. */
export function* load(visit: Visit): Program<Answer> {
  const { app, id } = visit;
  const { uses } = app;
  if (uses.breaker && !app.breaker.allows(app.nowMs)) return { outcome: 'shed' };
  if (uses.rateLimit && !app.rateLimit.allows(app.nowMs)) return { outcome: 'shed' };

  const row = yield* visit.select();
  app.breaker.record(row === 'failed');
  if (row === 'failed') return { outcome: 'timedOut' };
  if (uses.noCache) return { outcome: 'database', row };

  if (row !== null) yield* visit.pipeline(commandsToStore(app, row, drawTtlMs(app)));
  else if (uses.cachedNulls) yield* visit.redis(...commandToStoreNull(app, id));
  return { outcome: 'database', row };
}

function* lookAgain(visit: Visit): Program<Answer | null> {
  const copy = copyFrom(yield* visit.redis('GET', productKey(visit.id)));
  return copy && { outcome: 'waited', row: copy.row };
}

/** Only nil means that another holds it. With Redis down there is no lock to wait for. */
function* tryLock(visit: Visit): Program<boolean> {
  const { timeoutMs, queryMs, hotQueryMs } = visit.app.settings;
  const leaseMs = (QUEUE_PATIENCE + 2) * timeoutMs + 2 * Math.max(queryMs, hotQueryMs);
  return (yield* visit.redis('SET', lockKey(visit.id), '1', 'NX', 'PX', String(leaseMs))) !== null;
}

/** The lease outlasts the slowest rebuild that this model allows, so the lock needs no token. */
function* unlock(visit: Visit): Program {
  yield* visit.redis('DEL', lockKey(visit.id));
}
