import type { Program } from '../scheduler';
import { backupKey, type Copy, copyFrom, productKey } from './copies';
import { type Caller, countStrike, passesGuards } from './guards';
import { LOCAL_TTL_MS } from './local-cache';
import { type Answer, load, rebuild, refreshInBackground } from './rebuild';
import type { Visit } from './visit';

/** Early refresh begins this long before a copy expires. */
const EARLY_MS = 1000;

/** The program that every request runs: cache-aside, with each remedy where an application would put it. */
export function* readProduct(visit: Visit, caller: Caller): Program<Answer> {
  const { app } = visit;
  const { uses } = app;
  if (!(yield* passesGuards(visit, caller))) return { outcome: 'turnedAway' };

  const cached = yield* fromCaches(visit);
  app.meter.countLookup(cached !== null);
  const answer = cached ?? (yield* uses.noCache ? load(visit) : rebuild(visit));

  const { outcome, row } = answer;
  if (row === undefined) return uses.degrade ? { outcome: 'degraded' } : answer;
  if (row === null && uses.blacklist) yield* countStrike(visit, caller);
  if (row !== null && uses.localCache && outcome !== 'local' && outcome !== 'oldCopy') {
    app.localCache.put(row, app.nowMs + LOCAL_TTL_MS);
  }
  return answer;
}

function* fromCaches(visit: Visit): Program<Answer | null> {
  const { app, id } = visit;
  const { uses } = app;
  const row = uses.localCache ? app.localCache.get(id, app.nowMs) : null;
  if (row !== null) return { outcome: 'local', row };
  if (uses.noCache) return null;

  const copy = copyFrom(yield* visit.redis('GET', productKey(id)));
  if (copy !== null) {
    const leftMs = copy.freshUntilMs - app.nowMs;
    if (uses.logicalExpiry && leftMs <= 0) return serveOld(visit, copy);
    if (uses.earlyRefresh && leftMs <= EARLY_MS) refreshInBackground(visit);
    return { outcome: 'hit', row: copy.row };
  }
  const backup = uses.backupCopy ? copyFrom(yield* visit.redis('GET', backupKey(id))) : null;
  return backup && serveOld(visit, backup);
}

function serveOld(visit: Visit, { row, freshUntilMs }: Copy): Answer {
  refreshInBackground(visit);
  return { outcome: 'oldCopy', row, overdueMs: visit.app.nowMs - freshUntilMs };
}
