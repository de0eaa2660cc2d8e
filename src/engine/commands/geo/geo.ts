import type { Bytes } from '../../base/bytes';
import { SYNTAX_ERROR } from '../../base/errors';
import type { Position } from '../../frames/readings';
import { NULL_ARRAY, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { distanceBetween } from '../../structures/earth';
import { cellAt, FINEST_STEP, hashOf, positionOf, scoreAt, WORLD } from '../../structures/geohash';
import { ZsetValue } from '../../values/zset';
import { keyword } from '../arguments';
import { listed } from '../collections';
import { showReading } from '../reading';
import { zadd } from '../zsets';
import { searching } from './search';
import { distanceReply, positionArguments, positionReply, unitArgument } from './units';

const BASE_32 = '0123456789bcdefghjkmnpqrstuvwxyz';
/** The geohashes that other software knows run from pole to pole. */
const STANDARD_WORLD = { ...WORLD, south: -90, north: 90 };

/** GEOADD is ZADD with geohashes for scores, and is propagated as that. */
function geoadd(call: Call): Reply {
  const { argv } = call;
  const flags = new Set<string>();
  let first = 2;
  while (first < argv.length && ['nx', 'xx', 'ch'].includes(keyword(argv[first])))
    flags.add(keyword(argv[first++]));
  if ((argv.length - first) % 3 !== 0 || (flags.has('nx') && flags.has('xx'))) throw SYNTAX_ERROR;

  const rewritten = ['zadd', ...argv.slice(1, first)];
  const places: { member: Bytes; position: Position }[] = [];
  for (let index = first; index < argv.length; index += 3) {
    const position = positionArguments(argv[index], argv[index + 1]);
    rewritten.push(String(scoreAt(position)), argv[index + 2]);
    places.push({ member: argv[index + 2], position });
  }
  call.server.runtime.probe?.interpreting();
  const reply = zadd(call, rewritten);
  if (call.changes > 0) call.propagateAs(rewritten);
  for (const { member, position } of places)
    showReading(call, argv[1], { kind: 'geo-add', member, position });
  return reply;
}

/** Opens the key for a command about these members, and gives a way to find each. */
function locator(call: Call, members: readonly Bytes[]): (member: Bytes) => Position | null {
  const zset = call.read(call.argv[1], ZsetValue);
  showReading(call, call.argv[1], { kind: 'geo-use', members });
  return (member) => {
    const score = zset?.store.score(member) ?? null;
    return score === null ? null : positionOf(score);
  };
}

function describeMembers(call: Call, describe: (position: Position) => Reply, missing: Reply): Reply {
  const members = call.argv.slice(2);
  const positions = members.map(locator(call, members));
  return listed(
    call,
    positions.map((position) => (position === null ? missing : describe(position))),
  );
}

/** Eleven characters would take 55 bits. Ten are filled, and the last is always 0. */
function standardGeohash(position: Position): Bytes {
  const cell = cellAt(position, FINEST_STEP, STANDARD_WORLD);
  const hash = hashOf({ ...cell, column: cell.column % 2 ** FINEST_STEP });
  let text = '0';
  for (let rest = Math.floor(hash / 4); text.length < 11; rest = Math.floor(rest / 32))
    text = BASE_32[rest % 32] + text;
  return text;
}

function geodist(call: Call): Reply {
  const { argv } = call;
  if (argv.length > 5) throw SYNTAX_ERROR;
  const unit = argv.length === 5 ? unitArgument(argv[4]) : 1;
  const locate = locator(call, argv.slice(2, 4));
  const from = locate(argv[2]);
  const to = from && locate(argv[3]);
  return from && to && distanceReply(distanceBetween(from, to) / unit);
}

export const GEO_HANDLERS: Handlers = {
  geoadd,
  geodist,
  geopos: (call) => describeMembers(call, positionReply, NULL_ARRAY),
  geohash: (call) => describeMembers(call, standardGeohash, null),
  georadius: searching('fromlonlat', true),
  georadius_ro: searching('fromlonlat', false),
  georadiusbymember: searching('frommember', true),
  georadiusbymember_ro: searching('frommember', false),
  geosearch: searching('option', false),
  geosearchstore: searching('option', true),
};
