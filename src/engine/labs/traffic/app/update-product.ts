import { isErrorReply } from '../../../protocol/reply';
import type { Program } from '../scheduler';
import { productKey } from './copies';
import type { Visit } from './visit';

const RETRY_MS = 200;

/** Cache-aside's write: change the row, then delete its copy. If Redis is down, the delete is lost. */
export function* updateProduct(visit: Visit): Program {
  const { app, id } = visit;
  const row = yield* visit.update();
  if (row === null || row === 'failed') return;
  if (!app.uses.noCache) yield* visit.redis('DEL', productKey(id));
  app.localCache.delete(id);
  app.meter.countUpdate(row, app.nowMs);
  app.meter.keepIfSlowest('update', visit);
}

/** A reader of the binlog deletes the copy once more, and keeps trying until Redis answers. */
export function* invalidateFromBinlog(visit: Visit): Program {
  while (isErrorReply(yield* visit.redis('DEL', productKey(visit.id)))) yield RETRY_MS;
  visit.app.localCache.delete(visit.id);
}
