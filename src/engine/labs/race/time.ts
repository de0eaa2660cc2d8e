import type { Cast } from './cast';
import { afterSilence } from './models/zookeeper';
import type { State, Transition } from './state';

function isSilent(cast: Cast, state: State, client: string): boolean {
  return state.processes[client].health !== 'up' || cast.isCutOff(state, client, 'zk');
}

/** How long it is until a key expires, a running thread wakes or a session ends. */
function msToNextDeadline(cast: Cast, state: State): number {
  const keys = state.redis.flatMap((redis) => redis?.nodes.flatMap((node) => node.keys) ?? []);
  return Math.min(
    // A key outlives its deadline by a millisecond.
    ...keys.map(({ ttlMs }) => (ttlMs ?? Infinity) + 1),
    ...cast.actors
      .filter(({ client }) => state.processes[client].health === 'up')
      .map(({ index }) => state.threads[index].sleepMs || Infinity),
    ...state.zookeeper.children
      .filter(({ owner }) => isSilent(cast, state, owner))
      .map(({ sessionMs }) => sessionMs),
  );
}

/** A client that can be heard again sends a heartbeat at once. */
export function withHeartbeats(cast: Cast, state: State, afterMs = 0): State {
  const zookeeper = afterSilence(state.zookeeper, afterMs, (client) => isSilent(cast, state, client));
  return { ...state, zookeeper };
}

/** Null if nothing is going to happen by itself. */
export function passTime(cast: Cast, state: State): Transition | null {
  const ms = msToNextDeadline(cast, state);
  if (ms === Infinity) return null;
  const less = (left: number): number => Math.max(0, left - ms);
  const later: State = {
    ...state,
    threads: state.threads.map((thread) => ({ ...thread, sleepMs: less(thread.sleepMs) })),
    processes: Object.fromEntries(
      Object.entries(state.processes).map(([name, each]) => [name, { ...each, timerMs: less(each.timerMs) }]),
    ),
    redis: state.redis.map((redis) => redis && cast.redis.after(redis, { kind: 'pass', ms }).state),
  };
  return { turn: { kind: 'pass' }, state: withHeartbeats(cast, later, ms), passedMs: ms };
}
