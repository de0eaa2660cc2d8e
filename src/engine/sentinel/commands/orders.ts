import { fail } from '../../base/errors';
import { globMatches } from '../../base/glob';
import { integerArgument, keyword } from '../../commands/arguments';
import { OK, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { isIp, isPort, sameAddress } from '../address';
import { voteFor } from '../election';
import { emitAbout } from '../events';
import { startFailover } from '../failover';
import { Group } from '../group';
import { readHello } from '../hello';
import { HELLO_CHANNEL } from '../links';
import { bestReplica } from '../ranking';
import { CRASH_POINTS, type Sentinel } from '../sentinel';
import { groupNamed, saveAndReply, type SentinelHandlers } from './handler';

export function announceMonitoring({ master, quorum }: Group): void {
  emitAbout(master, '+monitor', `quorum ${quorum}`, { quorum });
}

function monitor(sentinel: Sentinel, { argv }: Call): Reply {
  const [, , name, ip] = argv;
  const quorum = integerArgument(argv[5], 'ERR Invalid quorum');
  const port = integerArgument(argv[4], 'ERR Invalid port');
  if (quorum <= 0) fail('ERR Quorum must be 1 or greater.');
  if (!isIp(ip)) fail('ERR Invalid IP address or hostname specified');
  if (!isPort(port)) fail('ERR Invalid port number.');
  if (sentinel.groups.has(name)) fail('ERR Duplicate master name.');
  const group = new Group(sentinel, name, { ip, port }, quorum);
  sentinel.groups.set(name, group);
  announceMonitoring(group);
  return saveAndReply(sentinel);
}

function remove(sentinel: Sentinel, { argv }: Call): Reply {
  const group = groupNamed(sentinel, argv[2]);
  emitAbout(group.master, '-monitor');
  for (const instance of group.instances) instance.disconnect();
  sentinel.groups.delete(group.name);
  return saveAndReply(sentinel);
}

/** The only way to make a Sentinel forget a replica or a peer that has gone for good. */
function reset({ groups }: Sentinel, { argv }: Call): Reply {
  const matching = [...groups.values()].filter(({ name }) => globMatches(argv[2], name));
  for (const group of matching) {
    for (const { runId } of group.peers) group.forgetPeer(runId);
    group.reset(group.master.address);
    emitAbout(group.master, '+reset-master');
  }
  return matching.length;
}

function failover(sentinel: Sentinel, { argv }: Call): Reply {
  const group = groupNamed(sentinel, argv[2]);
  if (group.failover !== null) fail('INPROG Failover already in progress');
  if (bestReplica(group) === undefined) fail('NOGOODSLAVE No suitable replica to promote');
  sentinel.log(`Executing user requested FAILOVER of '${group.name}'`);
  startFailover(group, true);
  return OK;
}

/** A Sentinel votes whether or not it finds the master down itself. In TILT it votes too, but reports nothing. */
function isMasterDown(sentinel: Sentinel, { argv }: Call): Reply {
  const address = { ip: argv[2], port: integerArgument(argv[3]) };
  const epoch = integerArgument(argv[4]);
  const candidate = argv[5];
  const group = [...sentinel.groups.values()].find(({ master }) => sameAddress(master.address, address));
  const isDown = Number(sentinel.tiltSince === null && group?.master.isDown === true);
  if (group === undefined || candidate === '*') return [isDown, '*', 0];
  voteFor(group, candidate, epoch);
  return [isDown, group.vote.leader ?? '*', group.vote.epoch];
}

function simulateFailure({ crashPoints }: Sentinel, { argv }: Call): Reply {
  crashPoints.clear();
  for (const word of argv.slice(2).map(keyword)) {
    if (word === 'help') return CRASH_POINTS;
    const point = CRASH_POINTS.find((each) => each === word);
    crashPoints.add(point ?? fail('ERR Unknown failure simulation specified'));
  }
  return OK;
}

/** Sentinels also send their hello messages straight to each other, which works while the data nodes are down. */
function publish(sentinel: Sentinel, { argv }: Call): Reply {
  if (argv[1] !== HELLO_CHANNEL) fail('ERR Only HELLO messages are accepted by Sentinel instances.');
  readHello(sentinel, argv[2]);
  return 1;
}

export const ORDER_HANDLERS: SentinelHandlers = {
  'sentinel|failover': failover,
  'sentinel|flushconfig': saveAndReply,
  'sentinel|is-master-down-by-addr': isMasterDown,
  'sentinel|monitor': monitor,
  'sentinel|remove': remove,
  'sentinel|reset': reset,
  'sentinel|simulate-failure': simulateFailure,
  publish,
};
