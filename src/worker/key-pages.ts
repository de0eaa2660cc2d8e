import type { Bytes } from '../engine/base/bytes';
import {
  describeKey,
  type Gradual,
  type KeyRow,
  type KeySearch,
  listKeys,
} from '../engine/world/key-listing';
import type { Server } from '../engine/server/server';
import type { World } from '../engine/world/world';

/** A command that is typed meanwhile waits no longer than this. */
const SLICE_MS = 8;
/** Up to this many keys are listed afresh for every page. More are listed once for each edition. */
const MOST_RELISTED = 5000;

export interface PageRequest {
  search: KeySearch;
  /** A new number asks for a new listing. */
  edition: number;
  start: number;
  count: number;
}

export interface KeyPage {
  start: number;
  rows: KeyRow[];
  matches: number;
  tracksFrequency: boolean;
  /** The data has changed since the keys were listed. The rows' facts are current all the same. */
  isStale: boolean;
}

interface Listing {
  name: string;
  changes: number;
  work: Gradual<Bytes[]>;
  keys: Bytes[] | null;
}

const listings = new WeakMap<Server, Listing>();

function changesOf({ dirty, keyspace: { stats } }: Server): number {
  return dirty + stats.expiredKeys + stats.evictedKeys;
}

function listingFor(server: Server, { search, edition }: PageRequest): Listing {
  const name = JSON.stringify([search, edition]);
  let listing = listings.get(server);
  const isSmall = server.keyspace.databases[search.db].keys.size <= MOST_RELISTED;
  if (listing?.name !== name || (isSmall && listing.keys !== null)) {
    listing = { name, changes: changesOf(server), work: listKeys(server, search), keys: null };
    listings.set(server, listing);
  }
  return listing;
}

/** Answers with a page or, while the listing is unfinished, with the share of it that is done. */
export function keyPage(world: World, request: PageRequest): KeyPage | number {
  return world.look((server) => {
    const listing = listingFor(server, request);
    const deadline = Date.now() + SLICE_MS;
    while (listing.keys === null) {
      const next = listing.work.next();
      if (next.done) listing.keys = next.value;
      else if (Date.now() > deadline) return next.value;
    }
    const { search, start, count } = request;
    return {
      start,
      rows: listing.keys.slice(start, start + count).map((key) => describeKey(server, search.db, key)),
      matches: listing.keys.length,
      tracksFrequency: server.keyspace.usage.tracksFrequency,
      isStale: listing.changes !== changesOf(server),
    };
  });
}
