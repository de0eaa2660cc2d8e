import type { Bytes } from '../../base/bytes';
import { sortPartly } from '../../base/partial-sort';
import { COST } from '../../base/work';
import type { Examined } from '../../frames/readings';
import type { Reply } from '../../protocol/reply';
import type { Call, Handler } from '../../server/call';
import { Boundary } from '../../structures/boundary';
import { positionOf, scoresOf } from '../../structures/geohash';
import { ZsetValue } from '../../values/zset';
import { SkiplistZset } from '../../values/zset-skiplist';
import { listed } from '../collections';
import { showReading } from '../reading';
import { coveringCells, distanceWithin } from './cover';
import { GeoQuery, type SearchSyntax } from './query';
import { distanceReply, positionReply } from './units';

const SHOWN_PER_CELL = 120;

interface Hit {
  member: Bytes;
  score: number;
  /** In metres. */
  distance: number;
}

/** Each cell is one range query on the sorted set. Every member in it is then measured. */
function findHits(call: Call, key: Bytes, zset: ZsetValue, query: GeoQuery): Hit[] {
  const { probe, work } = call.server.runtime;
  const shape = { centre: query.centre, ...query.size };
  const enough = query.takesAny ? query.count : Infinity;
  const cells = coveringCells(shape);
  const hits: Hit[] = [];
  const tallies: { seen: number; kept: number }[] = [];
  const examined: Examined[] = [];
  probe?.interpreting();
  for (let cell = 0; cell < cells.length && hits.length < enough; cell++) {
    const { min, max } = scoresOf(cells[cell]);
    const range = { min: Boundary.atScore(min, false), max: Boundary.atScore(max, false) };
    const hitsBefore = hits.length;
    let seen = 0;
    zset.forEachInRange(range, false, (member, score) => {
      const distance = distanceWithin(shape, positionOf(score));
      if (distance !== null) hits.push({ member, score, distance });
      if (seen++ < SHOWN_PER_CELL && probe !== null)
        examined.push({ member, score, cell, isKept: distance !== null });
      return hits.length < enough;
    });
    tallies.push({ seen, kept: hits.length - hitsBefore });
    work.nanos += seen * COST.visitEntry;
  }
  showReading(call, key, { kind: 'geo-search', shape, cells, tallies, examined });
  return hits;
}

function arrange(hits: Hit[], { direction, count }: GeoQuery): Hit[] {
  if (direction === 0) return hits;
  const compare = (a: Hit, b: Hit): number => (a.distance - b.distance) * direction;
  if (count >= hits.length) return hits.sort(compare);
  sortPartly(hits, compare, 0, count - 1);
  return hits.slice(0, count);
}

function hitReply({ member, score, distance }: Hit, { details, unit }: GeoQuery): Reply {
  if (details.size === 0) return member;
  const reply: Reply[] = [member];
  if (details.has('withdist')) reply.push(distanceReply(distance / unit));
  if (details.has('withhash')) reply.push(Number.isSafeInteger(score) ? score : BigInt(Math.trunc(score)));
  if (details.has('withcoord')) reply.push(positionReply(positionOf(score)));
  return reply;
}

function toZset({ keyspace }: Call, hits: Hit[], { storesDistance, unit }: GeoQuery): ZsetValue {
  const result = new ZsetValue(keyspace, new SkiplistZset(keyspace.runtime));
  for (const { member, score, distance } of hits)
    result.insert(member, storesDistance ? distance / unit : score);
  result.compactIfSmall();
  return result;
}

export function searching(centre: SearchSyntax['centre'], stores: boolean): Handler {
  const isSearchStore = centre === 'option' && stores;
  return (call) => {
    const key = call.argv[isSearchStore ? 2 : 1];
    const zset = call.read(key, ZsetValue);
    const query = new GeoQuery(call.argv, { centre, stores }, zset);
    const hits = zset === null ? [] : arrange(findHits(call, key, zset, query), query);
    if (query.destination === null)
      return listed(
        call,
        hits.map((hit) => hitReply(hit, query)),
      );
    const event = isSearchStore ? 'geosearchstore' : 'georadiusstore';
    call.storeResult(query.destination, toZset(call, hits, query), 'zset', event, hits.length);
    return hits.length;
  };
}
