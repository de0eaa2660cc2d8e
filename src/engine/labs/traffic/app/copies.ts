import type { Bytes } from '../../../base/bytes';
import type { Reply } from '../../../protocol/reply';
import type { Row } from '../services/database';
import type { App } from './app';

/** Stands for the rest of a product's page. */
const DETAILS = 'x'.repeat(100);
const NO_SUCH_ROW = '';

/** What Redis holds of a product. */
export interface Copy {
  row: Row | null;
  freshUntilMs: number;
}

export const productKey = (id: number): Bytes => `product:${id}`;
export const backupKey = (id: number): Bytes => `backup:${id}`;
export const lockKey = (id: number): Bytes => `lock:${id}`;

/** Null for a miss. An error counts as one, so that the shop outlives its cache. */
export function copyFrom(reply: Reply): Copy | null {
  if (typeof reply !== 'string') return null;
  if (reply === NO_SUCH_ROW) return { row: null, freshUntilMs: Infinity };
  const row = JSON.parse(reply) as Row & { freshUntil: number };
  return { row, freshUntilMs: row.freshUntil };
}

export function drawJitterMs({ uses, tuning, random }: App): number {
  return uses.jitter ? random.below(tuning.jitterSeconds * 1000) : 0;
}

export function drawTtlMs(app: App): number {
  return app.settings.ttlSeconds * 1000 + drawJitterMs(app);
}

/** The commands that cache a row. Under logical expiry its deadline is only in the value. */
export function commandsToStore({ uses, nowMs }: App, { id, version }: Row, ttlMs: number): Bytes[][] {
  const value = JSON.stringify({ id, version, freshUntil: Math.round(nowMs + ttlMs), details: DETAILS });
  const expiry = uses.logicalExpiry ? [] : ['PX', String(Math.ceil(ttlMs))];
  const commands = [['SET', productKey(id), value, ...expiry]];
  if (uses.backupCopy) commands.push(['SET', backupKey(id), value]);
  return commands;
}

export function commandToStoreNull({ tuning }: App, id: number): Bytes[] {
  return ['SET', productKey(id), NO_SUCH_ROW, 'EX', String(tuning.nullTtlSeconds)];
}
