import { type Bytes, bytesFromArray, bytesToArray } from '../base/bytes';
import { failureOf, replaceFile } from '../persistence/files';
import { quote } from '../protocol/split-arguments';
import { sameAddress } from './address';
import type { Group } from './group';
import type { Sentinel } from './sentinel';

// A Sentinel keeps what it has learnt as `sentinel …` directives in a file of its own. Other lines are left alone.

type Statement = readonly (Bytes | number)[];

const DIRECTIVE = /^\s*sentinel\s+/i;

/** With the port in its name, Sentinels can share a directory. */
export function stateFileOf({ server }: Sentinel): string {
  return `sentinel-${server.settings.port}.conf`;
}

/** What follows `sentinel` on each line of the file. */
export function savedStatements(sentinel: Sentinel): Bytes[] {
  return linesOnDisk(sentinel)
    .filter((line) => DIRECTIVE.test(line))
    .map((line) => line.replace(DIRECTIVE, ''));
}

/** Returns whether the state is safely on disk (`sentinelFlushConfig`). */
export function saveState(sentinel: Sentinel): boolean {
  const path = stateFileOf(sentinel);
  const failure = failureOf(() => {
    const lines = [
      ...linesOnDisk(sentinel).filter((line) => !DIRECTIVE.test(line)),
      ...describeSentinel(sentinel).map((statement) => `sentinel ${statement.map(spell).join(' ')}`),
    ];
    replaceFile(sentinel.server, path, `${path}.tmp`, bytesToArray(`${lines.join('\n')}\n`));
  });
  if (failure === null) return true;
  sentinel.log(`WARNING: Sentinel was not able to save the new configuration on disk!!!: ${failure}`);
  return false;
}

function spell(word: Bytes | number): Bytes {
  return /^[\w.:-]+$/.test(`${word}`) ? `${word}` : quote(`${word}`);
}

function linesOnDisk(sentinel: Sentinel): Bytes[] {
  const file = sentinel.server.host.disk?.read(stateFileOf(sentinel)) ?? null;
  const text = file === null ? '' : bytesFromArray(file).trimEnd();
  return text === '' ? [] : text.split('\n');
}

function describeSentinel({ id, currentEpoch, options, deniesScriptChanges, groups }: Sentinel): Statement[] {
  return [
    ['myid', id],
    ['current-epoch', currentEpoch],
    ['deny-scripts-reconfig', deniesScriptChanges ? 'yes' : 'no'],
    ...Object.entries(options).filter(([, value]) => value !== ''),
    ...[...groups.values()].flatMap(describeGroup),
  ];
}

function describeGroup(group: Group): Statement[] {
  const { currentAddress: master } = group;
  // In mid-failover the promoted replica and the old master have changed places already.
  const replicas = group.replicas.map(({ address }) =>
    sameAddress(address, master) ? group.master.address : address,
  );
  const statements: Statement[] = [
    ['monitor', master.ip, master.port, group.quorum],
    ['down-after-milliseconds', group.downAfterMs],
    ['failover-timeout', group.failoverTimeoutMs],
    ['parallel-syncs', group.parallelSyncs],
    ['master-reboot-down-after-period', group.rebootDownAfterMs],
    ...(group.authUser === null ? [] : [['auth-user', group.authUser]]),
    ...(group.authPass === null ? [] : [['auth-pass', group.authPass]]),
    ...[...group.renamedCommands].map((names) => ['rename-command', ...names]),
    ['config-epoch', group.configEpoch],
    ['leader-epoch', group.vote.epoch],
    ...replicas.map(({ ip, port }) => ['known-replica', ip, port]),
    ...group.peers.map(({ address, runId }) => ['known-sentinel', address.ip, address.port, runId]),
  ];
  return statements.map(([name, ...values]) => [name, group.name, ...values]);
}
