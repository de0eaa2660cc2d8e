import type { App } from './app';
import { BLOOM_KEY, bloomOffsets } from './bloom';
import { commandsToStore, drawTtlMs } from './copies';
import { ALLOW_LIST_KEY } from './guards';
import { LOCAL_TTL_MS } from './local-cache';

/** Puts a product into Redis before the first request, to expire at this moment of the run. */
export function cacheUntil(app: App, id: number, untilMs: number): void {
  if (app.uses.noCache) return;
  for (const argv of commandsToStore(app, { id, version: 0 }, untilMs - app.nowMs)) app.redis.execute(argv);
}

/** As after a while in service: the most popular rows, each some way through its life. */
export function fillLocalCache({ uses, localCache, catalogue, random }: App): void {
  if (!uses.localCache) return;
  for (const id of catalogue.ids.slice(0, localCache.capacity).reverse()) {
    localCache.put({ id, version: 0 }, random.below(LOCAL_TTL_MS));
  }
}

/** A job loads the most popular products afresh, in one batch, just before the first request. */
export function warm(app: App): void {
  if (!app.uses.warming || app.uses.noCache) return;
  const { ids } = app.catalogue;
  const popular = ids.slice(0, Math.ceil((ids.length * app.tuning.warmPercent) / 100));
  for (const id of popular) cacheUntil(app, id, drawTtlMs(app));
  app.meter.counts.warmedRows = popular.length;
}

export function buildFilters({ uses, redis, catalogue, bloomBits, tuning }: App): void {
  // Writing the last bit first allocates the string once, at its exact size.
  if (uses.allowList) {
    redis.execute(['SETBIT', ALLOW_LIST_KEY, String(catalogue.highestId), '0']);
    for (const id of catalogue.ids) redis.execute(['SETBIT', ALLOW_LIST_KEY, String(id), '1']);
  }
  if (uses.bloom) {
    redis.execute(['SETBIT', BLOOM_KEY, String(bloomBits - 1), '0']);
    for (const offset of catalogue.ids.flatMap((id) => bloomOffsets(id, bloomBits, tuning.bloomHashes))) {
      redis.execute(['SETBIT', BLOOM_KEY, String(offset), '1']);
    }
  }
}
