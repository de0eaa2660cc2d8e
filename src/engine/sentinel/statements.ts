import type { Bytes } from '../base/bytes';
import { splitArguments } from '../protocol/split-arguments';
import { StartupError } from '../server/config/config';
import { type Address, isIp, isPort, leadingInteger } from './address';
import { Group } from './group';
import type { Sentinel } from './sentinel';

// The `sentinel …` directives of sentinel.conf.

class BadStatement extends Error {}

function refuse(reason: string): never {
  throw new BadStatement(reason);
}

export const CANNOT_RESOLVE = 'resolve host names, so a Sentinel needs IP addresses';
export const CANNOT_RUN_SCRIPTS = 'run programs from a Sentinel';

/** A statement has as many arguments as its function has parameters after the first. */
type Statements<Target> = Readonly<Record<string, (target: Target, ...values: Bytes[]) => unknown>>;

const ABOUT_THE_SENTINEL: Statements<Sentinel> = {
  myid: (sentinel, id) =>
    (sentinel.id = id.length === 40 ? id : refuse('Malformed Sentinel id in myid option.')),
  'current-epoch': (sentinel, epoch) => raiseEpoch(sentinel, leadingInteger(epoch)),
  'announce-ip': ({ options }, ip) => (options['announce-ip'] = ip),
  'announce-port': ({ options }, port) => (options['announce-port'] = String(leadingInteger(port))),
  'sentinel-user': ({ options }, user) => (options['sentinel-user'] = user),
  'sentinel-pass': ({ options }, password) => (options['sentinel-pass'] = password),
  'announce-hostnames': ({ options }, answer) =>
    (options['announce-hostnames'] = yesOrNo(answer, 'announce-hostnames option')),
  'resolve-hostnames': (_sentinel, answer) =>
    yesOrNo(answer, 'resolve-hostnames option') === 'no' || refuse(`Rehash cannot ${CANNOT_RESOLVE}`),
  'deny-scripts-reconfig': (sentinel, answer) =>
    (sentinel.deniesScriptChanges = yesOrNo(answer, 'deny-scripts-reconfig options') === 'yes'),
  monitor(sentinel, name, ip, port, quorum) {
    if (leadingInteger(quorum) <= 0) refuse('Quorum must be 1 or greater.');
    const address = checkedAddress(ip, port);
    if (sentinel.groups.has(name)) refuse('Duplicate master name.');
    sentinel.groups.set(name, new Group(sentinel, name, address, leadingInteger(quorum)));
  },
};

/** These name a master first. */
const ABOUT_A_GROUP: Statements<Group> = {
  'down-after-milliseconds': (group, ms) => (group.downAfterMs = positiveTime(ms)),
  'failover-timeout': (group, ms) => (group.failoverTimeoutMs = positiveTime(ms)),
  'parallel-syncs': (group, count) => (group.parallelSyncs = leadingInteger(count)),
  'master-reboot-down-after-period': (group, ms) =>
    (group.rebootDownAfterMs =
      leadingInteger(ms) < 0 ? refuse('negative time parameter.') : leadingInteger(ms)),
  'auth-user': (group, user) => (group.authUser = user),
  'auth-pass': (group, password) => (group.authPass = password),
  'notification-script': refuseScript,
  'client-reconfig-script': refuseScript,
  'rename-command'({ renamedCommands }, name, newName) {
    if (renamedCommands.has(name.toLowerCase()))
      refuse('Same command renamed multiple times with rename-command.');
    renamedCommands.set(name.toLowerCase(), newName);
  },
  'config-epoch'(group, epoch) {
    group.configEpoch = leadingInteger(epoch);
    raiseEpoch(group.sentinel, group.configEpoch);
  },
  'leader-epoch': (group, epoch) => (group.vote = { leader: null, epoch: leadingInteger(epoch) }),
  'known-replica': addKnownReplica,
  'known-slave': addKnownReplica,
  'known-sentinel'(group, ip, port, runId) {
    if (group.peers.some((peer) => peer.runId === runId)) refuse('Duplicate runid for sentinel.');
    group.addPeer(checkedAddress(ip, port), runId);
  },
};

/** A master's settings may come before its `monitor`. Throws `StartupError`. */
export function applyStatements(sentinel: Sentinel, statements: readonly Bytes[]): void {
  const isMonitor = (statement: Bytes): boolean => /^\s*monitor\s/i.test(statement);
  for (const statement of [
    ...statements.filter(isMonitor),
    ...statements.filter((each) => !isMonitor(each)),
  ]) {
    try {
      apply(sentinel, splitArguments(statement) ?? refuse('Unbalanced quotes in configuration line'));
    } catch (error) {
      if (!(error instanceof BadStatement)) throw error;
      throw new StartupError(`'sentinel ${statement}': ${error.message}`);
    }
  }
}

function apply(sentinel: Sentinel, words: readonly Bytes[]): void {
  if (words.length === 0) return;
  const name = words[0].toLowerCase();
  const values = words.slice(1);
  if (Object.hasOwn(ABOUT_THE_SENTINEL, name) && ABOUT_THE_SENTINEL[name].length === 1 + values.length) {
    ABOUT_THE_SENTINEL[name](sentinel, ...values);
  } else if (Object.hasOwn(ABOUT_A_GROUP, name) && ABOUT_A_GROUP[name].length === values.length) {
    const group = sentinel.groups.get(values[0]) ?? refuse('No such master with specified name.');
    ABOUT_A_GROUP[name](group, ...values.slice(1));
  } else {
    refuse('Unrecognized sentinel configuration statement.');
  }
}

function addKnownReplica(group: Group, ip: Bytes, port: Bytes): void {
  const address = checkedAddress(ip, port);
  if (group.replicaAt(address) !== undefined) refuse('Duplicate hostname and port for replica.');
  group.addReplica(address);
}

function refuseScript(_group: Group, path: Bytes): never {
  refuse(`Rehash cannot ${CANNOT_RUN_SCRIPTS}, such as ${path}`);
}

function raiseEpoch(sentinel: Sentinel, epoch: number): void {
  sentinel.currentEpoch = Math.max(sentinel.currentEpoch, epoch);
}

function checkedAddress(ip: Bytes, port: Bytes): Address {
  if (!isPort(leadingInteger(port))) refuse('Invalid port number.');
  if (!isIp(ip)) refuse("Can't resolve instance hostname.");
  return { ip, port: leadingInteger(port) };
}

function positiveTime(text: Bytes): number {
  return leadingInteger(text) > 0 ? leadingInteger(text) : refuse('negative or zero time parameter.');
}

function yesOrNo(answer: Bytes, what: string): string {
  return /^(yes|no)$/i.test(answer)
    ? answer.toLowerCase()
    : refuse(`Please specify yes or no for the ${what}.`);
}
