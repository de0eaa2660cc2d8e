import type { Bytes } from '../../../base/bytes';
import { SipHash } from '../../../structures/siphash';
import type { Program } from '../scheduler';
import { BLOOM_KEY, bloomOffsets } from './bloom';
import type { Visit } from './visit';

export const ALLOW_LIST_KEY = 'allowed:products';
const BLACKLIST_KEY = 'blacklist';
const STRIKES_TO_BAN = 5;
const STRIKES_TTL_SECONDS = '60';
const SIGNER = new SipHash('5ec2e7'.padEnd(32, '0'));

/** Who asks. */
export interface Caller {
  address: Bytes;
  /** Whether it followed one of the shop's own links, which carry the signature of their id. */
  hasLink: boolean;
}

function signatureOf(id: number): number {
  return SIGNER.hash(String(id));
}

/** Only a clear 0 turns a request away: while Redis is down, the guards that need it let everyone in. */
export function* passesGuards(visit: Visit, { address, hasLink }: Caller): Program<boolean> {
  const { app, id } = visit;
  const { uses } = app;
  if (uses.validation && (id < 1 || id > app.catalogue.highestId)) return false;
  if (uses.signedIds && (hasLink ? signatureOf(id) : app.random.below(2 ** 31)) !== signatureOf(id))
    return false;
  if (uses.blacklist && (yield* visit.redis('SISMEMBER', BLACKLIST_KEY, address)) === 1) return false;
  if (uses.allowList && (id < 0 || (yield* visit.redis('GETBIT', ALLOW_LIST_KEY, String(id))) === 0))
    return false;
  return !uses.bloom || (yield* mightExist(visit));
}

function* mightExist(visit: Visit): Program<boolean> {
  const { app, id } = visit;
  const offsets = bloomOffsets(id, app.bloomBits, app.tuning.bloomHashes);
  const bits = yield* visit.pipeline(offsets.map((offset) => ['GETBIT', BLOOM_KEY, String(offset)]));
  const isLetIn = !bits.includes(0);
  app.meter.countBloomLookup(id, app.catalogue.has(id), isLetIn);
  return isLetIn;
}

/** An address that keeps asking for products that do not exist is banned. */
export function* countStrike(visit: Visit, { address }: Caller): Program {
  const key = `strikes:${address}`;
  const [strikes] = yield* visit.pipeline([
    ['INCR', key],
    ['EXPIRE', key, STRIKES_TTL_SECONDS, 'NX'],
  ]);
  if (strikes === STRIKES_TO_BAN) yield* visit.redis('SADD', BLACKLIST_KEY, address);
}
