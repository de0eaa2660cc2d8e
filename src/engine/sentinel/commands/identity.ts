import { CONNECTION_HANDLERS } from '../../commands/connection';
import type { Fields } from '../../commands/info/fields';
import { infoFrom } from '../../commands/info/info';
import { clientsSection, serverSection, statsSection } from '../../commands/info/sections';
import { inPairs } from '../../protocol/encode-reply';
import { mapReply, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { beliefOf } from '../down';
import { stateFileOf } from '../saved-state';
import { CRASH_POINTS, type Sentinel } from '../sentinel';
import type { SentinelHandlers } from './handler';

function sentinelSection({ groups, tiltSince, now, crashPoints }: Sentinel): Fields {
  const masters = [...groups.values()].map((group, index) => {
    const { name, master, replicas, peers } = group;
    const status = beliefOf(group).replace('up', 'ok');
    const counts = `slaves=${replicas.length},sentinels=${peers.length + 1}`;
    const address = `${master.address.ip}:${master.address.port}`;
    return [`master${index}`, `name=${name},status=${status},address=${address},${counts}`] as const;
  });
  const crashFlags = [...crashPoints].reduce((flags, point) => flags + 2 ** CRASH_POINTS.indexOf(point), 0);
  return {
    sentinel_masters: groups.size,
    sentinel_tilt: Number(tiltSince !== null),
    sentinel_tilt_since_seconds: tiltSince === null ? -1 : Math.floor((now - tiltSince) / 1000),
    sentinel_running_scripts: 0,
    sentinel_scripts_queue_length: 0,
    sentinel_simulate_failure_flags: crashFlags,
    ...Object.fromEntries(masters),
  };
}

function info(sentinel: Sentinel, call: Call): Reply {
  const own = { redis_mode: 'sentinel', hz: sentinel.hz, config_file: stateFileOf(sentinel) };
  return infoFrom(call, {
    Server: (server) => ({ ...serverSection(server), ...own }),
    Clients: clientsSection,
    Stats: statsSection,
    Sentinel: () => sentinelSection(sentinel),
  });
}

/** A Sentinel has a mode of its own, and no role. */
function hello(_sentinel: Sentinel, call: Call): Reply {
  const { items } = CONNECTION_HANDLERS.hello(call) as Extract<Reply, { type: 'map' }>;
  const facts = inPairs(items).filter(([name]) => name !== 'role');
  return mapReply(facts.flatMap(([name, value]) => [name, name === 'mode' ? 'sentinel' : value]));
}

export const IDENTITY_HANDLERS: SentinelHandlers = {
  hello,
  info,
  role: ({ groups }) => ['sentinel', [...groups.keys()]],
};
