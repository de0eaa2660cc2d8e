import type { Bytes } from '../../base/bytes';
import { countBelow } from '../../base/sorted';
import type { Candidate, EvictionEvent, EvictionPicture, RankedKey } from '../../frames/eviction';
import type { Keyspace } from '../../keyspace/keyspace';
import { BASELINE_BYTES } from '../../keyspace/memory-ledger';
import { orderOf } from '../../keyspace/settings';
import type { AccessLog } from './access-log';

const COLDEST_SHOWN = 64;
const TALLY_BANDS = 20;

interface HeatedKey {
  db: number;
  key: Bytes;
  heat: number;
}

export function pictureEviction(
  keyspace: Keyspace,
  log: AccessLog,
  event: EvictionEvent | null,
  now: number,
): EvictionPicture {
  const { settings, eviction, memory, stats } = keyspace;
  const pool = eviction.pool.entries.map(({ db, key, measure, order }) => ({ db, key, measure, order }));
  const { keys, candidateCount } = rank(keyspace, log, [...pool, ...keysOf(event)], now);
  return {
    policy: settings['maxmemory-policy'],
    order: orderOf(settings['maxmemory-policy']),
    sampleSize: settings['maxmemory-samples'],
    usedBytes: memory.bytes,
    baselineBytes: BASELINE_BYTES,
    maxBytes: settings.maxmemory,
    evictedTotal: stats.evictedKeys,
    keyCount: log.size,
    candidateCount,
    keys,
    pool,
  };
}

function keysOf(event: EvictionEvent | null): Candidate[] {
  if (event !== null && 'sample' in event) return event.sample.slice(0, COLDEST_SHOWN);
  return event?.kind === 'evict' ? [event.victim] : [];
}

/** The coldest keys and those in play, with their exact ranks. One pass, as there may be a million keys. */
function rank(
  keyspace: Keyspace,
  log: AccessLog,
  inPlay: readonly Candidate[],
  now: number,
): { keys: RankedKey[]; candidateCount: number } {
  const watched = inPlay
    .flatMap(({ db, key }) => {
      const heat = log.heat(db, key);
      return heat === null ? [] : [{ db, key, heat }];
    })
    .sort((a, b) => a.heat - b.heat);
  const watchedHeats = watched.map(({ heat }) => heat);
  const keysUpToWatched = new Array<number>(watched.length + 1).fill(0);
  const coldest: HeatedKey[] = [];
  let candidateCount = 0;

  log.forEachCandidate((db, key, heat) => {
    candidateCount++;
    keysUpToWatched[countBelow(watchedHeats, heat)]++;
    if (coldest.length === COLDEST_SHOWN && heat >= coldest[COLDEST_SHOWN - 1].heat) return;
    coldest.splice(coldest.findLastIndex((other) => other.heat <= heat) + 1, 0, { db, key, heat });
    if (coldest.length > COLDEST_SHOWN) coldest.pop();
  });

  const ranked = coldest.map((key, place) => ({ ...key, rank: place }));
  let colderOrEqual = 0;
  watched.forEach((key, index) => {
    colderOrEqual += keysUpToWatched[index];
    if (!ranked.some((other) => other.db === key.db && other.key === key.key)) {
      ranked.push({ ...key, rank: colderOrEqual - 1 });
    }
  });

  const order = orderOf(keyspace.settings['maxmemory-policy']);
  const keys = ranked.map(({ db, key, rank }) => {
    const database = keyspace.databases[db];
    const measure = keyspace.eviction.measure(database, key, database.keys.peek(key)!.value);
    return { db, key, rank, order, measure, exact: log.exactMeasure(db, key, now) };
  });
  return { keys, candidateCount };
}

/** Compares a run of evictions with what the exact algorithm would have done to the same keys. */
export function tallyEvictions(log: AccessLog, victimHeats: readonly number[]): EvictionEvent {
  const heats = [...victimHeats];
  log.forEachCandidate((_db, _key, heat) => heats.push(heat));
  const ascending = Float64Array.from(heats).sort();

  const bandCount = Math.min(TALLY_BANDS, ascending.length);
  const bandOf = (rank: number): number => Math.floor((rank * bandCount) / ascending.length);
  const bands = Array.from({ length: bandCount }, () => ({ evicted: 0, kept: 0 }));
  for (let rank = 0; rank < ascending.length; rank++) bands[bandOf(rank)].kept++;

  let agreed = 0;
  let rank = -1;
  for (const heat of Float64Array.from(victimHeats).sort()) {
    // Keys with one deadline tie, and then each victim takes the next free place among them.
    rank = Math.max(countBelow(ascending, heat), rank + 1);
    if (rank < victimHeats.length) agreed++;
    bands[bandOf(rank)].evicted++;
    bands[bandOf(rank)].kept--;
  }
  return { kind: 'tally', evicted: victimHeats.length, agreed, usedWithinMs: log.usedWithinMs(), bands };
}
