import type { Bytes } from '../../base/bytes';
import { LOOP_COST } from './costs';
import type { Settings } from './settings';
import type { Details, Tracer } from './tracer';

/** How far down a list of `key:0`, `key:1`… a search goes. For any other name, it goes to the end. */
function stepsTo(key: Bytes, keys: number): number {
  const number = /^key:(\d+)$/.exec(key)?.[1];
  return number === undefined ? keys : Math.min(Number(number) + 1, keys);
}

/** What these commands would cost a server that, unlike Redis, kept its keys in a list or its values on a disk. */
export function chargeContrasts(
  settings: Settings,
  tracer: Tracer,
  commands: Bytes[][],
  details: Details,
): void {
  if (settings.lookup === 'hash' && settings.storage === 'memory') return;
  const keys = commands.flatMap((argv) => argv.slice(1, 2));
  if (keys.length === 0) return;
  if (settings.lookup === 'linear') {
    const steps = keys.reduce((sum, key) => sum + stepsTo(key, settings.keys), 0);
    tracer.spend('search', steps * LOOP_COST.listStep, { ...details, count: steps });
  }
  if (settings.storage === 'disk') tracer.spend('disk', keys.length * LOOP_COST.diskRead, details);
}
