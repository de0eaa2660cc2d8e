import type { Bytes } from '../../base/bytes';
import { formatReply } from '../../protocol/format-reply';
import type { Deed, Visit } from './app/visit';
import type { Journey, Outcome, Place, Trace, TraceLine } from './picture';

const LONGEST_VALUE = 24;
/** A request that retries is shown by its beginning and its end. */
const [FIRST_LINES, LAST_LINES] = [8, 4];
const MOST_STOPS = 16;

const STATEMENTS = {
  select: 'SELECT * FROM product WHERE id =',
  update: 'UPDATE product SET … WHERE id =',
};

function shortened(value: Bytes): string {
  if (value === '') return '""';
  return value.length > LONGEST_VALUE && value.startsWith('{')
    ? `${value.split(',', 2).join(',')},…}`
    : value;
}

function lineOf(deed: Deed, { id, startMs }: Visit): TraceLine {
  const atMs = deed.atMs - startMs;
  if (deed.place === 'redis') {
    const { argv, reply } = deed;
    const printed = typeof reply === 'string' ? shortened(reply) : formatReply(reply, 2);
    return { kind: 'redis', atMs, command: argv.map(shortened).join(' '), reply: printed };
  }
  if (deed.place !== 'database') return { kind: 'wait', atMs, place: deed.place, tookMs: deed.tookMs };
  const result = deed.result === 'failed' ? 'failed' : deed.result === null ? 'none' : 'row';
  return { kind: 'sql', atMs, statement: `${STATEMENTS[deed.verb]} ${id}`, result, tookMs: deed.tookMs };
}

export function traceOf(kind: Trace['kind'], visit: Visit, tookMs: number): Trace {
  const lines = visit.deeds.map((deed) => lineOf(deed, visit));
  const count = lines.length - FIRST_LINES - LAST_LINES;
  if (count > 1) lines.splice(FIRST_LINES, count, { kind: 'omitted', atMs: lines[FIRST_LINES].atMs, count });
  return { kind, id: visit.id, startMs: visit.startMs, tookMs, lines };
}

/** Call it as the visit ends. A request that sleeps and retries is drawn as waiting throughout. */
export function journeyOf(visit: Visit, outcome: Outcome): Journey {
  const stops: Journey['stops'] = [{ place: 'app', atMs: visit.startMs }];
  const lastWait = visit.deeds.findLastIndex(({ place }) => place === 'waiting');
  const isInApp = (place: Place): boolean => place === 'app' || place === 'waiting';
  for (const [index, { place, atMs }] of visit.deeds.entries()) {
    const from = stops[stops.length - 1].place;
    if (place === from || (from === 'waiting' && index < lastWait)) continue;
    if (stops.length >= MOST_STOPS) break;
    // Redis and the database never talk to each other.
    if (!isInApp(from) && !(from === 'pool' && place === 'database')) stops.push({ place: 'app', atMs });
    if (place === 'database' && from !== 'pool') stops.push({ place: 'pool', atMs });
    stops.push({ place, atMs });
  }
  if (stops.length > 1) stops.push({ place: 'app', atMs: visit.app.nowMs });
  const { catalogue, database } = visit.app;
  if (visit.id === database.slowId) return { wants: 'hotProduct', outcome, stops };
  return { wants: catalogue.has(visit.id) ? 'product' : 'madeUp', outcome, stops };
}
