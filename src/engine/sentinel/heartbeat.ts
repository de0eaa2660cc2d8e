import { isArrayReply, type Reply } from '../protocol/reply';
import { hearHelloMessage, sendHello } from './hello';
import { readInfo } from './info-reply';
import type { DataNode, Instance } from './instance';
import { openCommandLink, openHelloLink, send } from './links';

const MAX_PENDING_COMMANDS = 100;
const URGENT_INFO_PERIOD_MS = 1000;

/** A node that is loading, or has lost its own master, is alive all the same. */
const SIGNS_OF_LIFE = /^(PONG|LOADING|MASTERDOWN)/;

/** Dials whichever link is missing, at most once per ping period (`sentinelReconnectInstance`). */
export function reconnect(instance: Instance): void {
  if (!instance.isDisconnected || instance.address.port === 0) return;
  const { sentinel } = instance.group;
  if (sentinel.now - instance.lastDialAt < sentinel.timings['ping-period']) return;
  instance.lastDialAt = sentinel.now;
  if (instance.commandLink === null) {
    openCommandLink(instance);
    sendPing(instance);
  }
  if (instance.role !== 'sentinel' && instance.helloLink === null) {
    openHelloLink(instance, (message) => hearHelloMessage(sentinel, message));
  }
}

/** INFO every ten seconds, PING every second and a hello every two (`sentinelSendPeriodicCommands`). */
export function sendPeriodicCommands(instance: Instance): void {
  if (instance.isDisconnected || instance.commandLink!.pending >= MAX_PENDING_COMMANDS) return;
  const { sentinel, downAfterMs } = instance.group;
  const { now, timings } = sentinel;

  if (instance.role !== 'sentinel' && now - instance.infoAt > infoPeriodOf(instance)) {
    send(instance, ['INFO'], (reply) => typeof reply === 'string' && readInfo(instance, reply));
  }
  const pingPeriod = Math.min(downAfterMs, timings['ping-period']);
  if (now - instance.lastReplyAt > pingPeriod && now - instance.lastPingAt > pingPeriod / 2) {
    sendPing(instance);
  }
  if (now - instance.lastHelloSentAt > timings['publish-period']) sendHello(instance);
}

/** A replica that may soon be ranked, promoted or repointed is asked every second. */
function infoPeriodOf({ role, report, group }: DataNode): number {
  const isUrgent = group.objectivelyDownAt !== null || group.failover !== null || report.linkDownMs !== 0;
  return role === 'slave' && isUrgent ? URGENT_INFO_PERIOD_MS : group.sentinel.timings['info-period'];
}

function sendPing(instance: Instance): void {
  if (!send(instance, ['PING'], (reply) => readPingReply(instance, reply))) return;
  instance.lastPingAt = instance.group.sentinel.now;
  instance.unansweredSince ??= instance.lastPingAt;
}

function readPingReply(instance: Instance, reply: Reply): void {
  const line = statusOrErrorText(reply);
  instance.lastReplyAt = instance.group.sentinel.now;
  if (SIGNS_OF_LIFE.test(line)) {
    instance.lastValidReplyAt = instance.lastReplyAt;
    instance.unansweredSince = null;
    if (instance.role === 'master' && line.startsWith('PONG')) instance.rebootedAt = null;
  } else if (line.startsWith('BUSY') && instance.isDown && !instance.wasSentScriptKill) {
    instance.wasSentScriptKill = send(instance, ['SCRIPT', 'KILL']);
  }
}

function statusOrErrorText(reply: Reply): string {
  if (typeof reply !== 'object' || reply === null || isArrayReply(reply)) return '';
  return reply.type === 'status' || reply.type === 'error' ? reply.text : '';
}
