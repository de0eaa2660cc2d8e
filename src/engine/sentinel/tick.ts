import { askPeers, checkObjectivelyDown, checkSubjectivelyDown } from './down';
import { emit } from './events';
import { advanceFailover, startFailoverIfDue } from './failover';
import type { Group } from './group';
import { reconnect, sendPeriodicCommands } from './heartbeat';
import { dropQuietLinks } from './links';
import type { Sentinel } from './sentinel';
import { switchMaster } from './switch-master';

const BASE_HZ = 10;

/** Each tick draws the next one's rate, so Sentinels that began together do not all stand for election at once. */
export function keepTicking(sentinel: Sentinel): void {
  const { timers, host } = sentinel.server;
  sentinel.hz = BASE_HZ + host.random.below(BASE_HZ);
  timers.after(Math.floor(1000 / sentinel.hz), () => {
    keepTicking(sentinel);
    checkTilt(sentinel);
    for (const group of sentinel.groups.values()) watch(group);
  });
}

/**
 * After a stall or a jump of the clock, every instance would seem to have been silent. So for 30 seconds the
 * Sentinel goes on listening but concludes nothing (`sentinelCheckTiltCondition`).
 */
function checkTilt(sentinel: Sentinel): void {
  const { now, timings } = sentinel;
  const gapMs = now - sentinel.lastTickAt;
  sentinel.lastTickAt = now;
  if (gapMs < 0 || gapMs > timings['tilt-trigger']) {
    sentinel.tiltSince = now;
    emit(sentinel, '+tilt', '#tilt mode entered', { gapMs, periodMs: timings['tilt-period'] });
  } else if (sentinel.tiltSince !== null && now - sentinel.tiltSince >= timings['tilt-period']) {
    sentinel.tiltSince = null;
    emit(sentinel, '-tilt', '#tilt mode exited');
  }
}

function watch(group: Group): void {
  for (const instance of group.instances) {
    reconnect(instance);
    sendPeriodicCommands(instance);
    if (group.sentinel.tiltSince !== null) continue;
    dropQuietLinks(instance);
    checkSubjectivelyDown(instance);
    if (instance.role === 'master') actOnMaster(group);
  }
  if (group.failover?.state === 'update_config') switchMaster(group, group.currentAddress);
}

function actOnMaster(group: Group): void {
  checkObjectivelyDown(group);
  if (startFailoverIfDue(group)) askPeers(group, 'now');
  advanceFailover(group);
  askPeers(group, 'if-due');
}
