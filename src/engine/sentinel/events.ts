import type { Bytes } from '../base/bytes';
import type { Milestone } from '../base/milestone';
import { formatAddress } from './address';
import type { Instance } from './instance';
import type { Sentinel } from './sentinel';

export type SentinelEvent =
  | `${'+' | '-'}${'monitor' | 'sdown' | 'odown' | 'tilt' | 'role-change'}`
  | `+${'slave' | 'sentinel' | 'reboot' | 'set' | 'reset-master'}`
  | `+sentinel-${'address-switch' | 'address-update' | 'invalid-addr'}`
  | `+${'new-epoch' | 'try-failover' | 'vote-for-leader' | 'elected-leader'}`
  | `+failover-state-${'select-slave' | 'send-slaveof-noone' | 'wait-promotion' | 'reconf-slaves'}`
  | `+${'selected-slave' | 'promoted-slave' | 'failover-end' | 'failover-end-for-timeout'}`
  | `+slave-reconf-${'sent' | 'sent-be' | 'inprog' | 'done'}`
  | '-slave-reconf-sent-timeout'
  | `-failover-abort-${'not-elected' | 'no-good-slave' | 'slave-timeout'}`
  | `+${'switch-master' | 'config-update-from' | 'convert-to-slave' | 'fix-slave-config'}`;

/** The rest are warnings. */
const NOTICES = /^.(slave|sentinel|reboot|convert|fix|failover-state-(send|wait))/;

type Details = Milestone['details'];

/** An event is logged, published on the channel of its name, and announced to onlookers. */
export function emit(sentinel: Sentinel, event: SentinelEvent, text: Bytes, details: Details = {}): void {
  const { pubsub, host } = sentinel.server;
  const isVerbose = event.endsWith('role-change');
  sentinel.log(`${event} ${text}`, isVerbose ? 'verbose' : NOTICES.test(event) ? 'notice' : 'warning');
  pubsub.publish(event, text);
  if (!isVerbose) host.announce?.({ source: 'sentinel', kind: event, details });
}

/** The usual form: the instance, after an @ the master that it belongs to, and then any remark. */
export function emitAbout(
  instance: Instance,
  event: SentinelEvent,
  remark = '',
  details: Details = {},
): void {
  const { group, role, address } = instance;
  const spell = ({ name, address: { ip, port } }: Instance): Bytes => `${name} ${ip} ${port}`;
  const parts = [role, spell(instance), role === 'master' ? '' : `@ ${spell(group.master)}`, remark];
  emit(group.sentinel, event, parts.filter((part) => part !== '').join(' '), {
    group: group.name,
    node: formatAddress(address),
    role,
    ...details,
  });
}
