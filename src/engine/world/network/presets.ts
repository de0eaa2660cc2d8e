import type { Bytes } from '../../base/bytes';
import { isArrayReply, type Reply } from '../../protocol/reply';
import type { Directive } from '../../server/feature';
import type { SiteNode } from '../site/node';
import type { Site } from '../site/site';
import type { NetworkMove, Preset } from './move';
import { MASTER_NAME } from './routing';

/** Redis's tutorials use these timers too. The defaults would keep a learner waiting for half a minute. */
const DOWN_AFTER_MS = 5000;
const FAILOVER_TIMEOUT_MS = 60_000;
const CLUSTER_DIRECTIVES: Directive[] = [
  ['cluster-enabled', 'yes'],
  ['cluster-node-timeout', '5000'],
];
/** As `redis-cli --cluster create` deals them out. */
const SLOT_RANGES = [
  ['0', '5460'],
  ['5461', '10922'],
  ['10923', '16383'],
];
const SENTINEL_COUNT = 3;
const POLL_MS = 100;
const LONGEST_SETTLING_MS = 60_000;

/** Starts the nodes, gives them the commands that an operator would, and lets time pass until they have settled. */
export function setUp(site: Site, preset: Preset): void {
  const { name, directives = [] } = preset;
  const firstIndex = site.milestoneCount;
  if (name === 'cluster') createCluster(site, directives);
  else createReplicas(site, preset);
  site.announce(site.nodes[0], { source: 'process', kind: 'set-up', details: { name, firstIndex } });
}

function createReplicas(site: Site, preset: Preset): void {
  const { name, directives = [], sentinelDirectives = [], replicas = 2, quorum = 2 } = preset;
  const master = site.nodes.at(0) ?? site.addNode(directives);
  const followers = Array.from({ length: replicas }, () => site.addNode([replicaOf(master), ...directives]));
  settle(site, () => followers.every(isInSync));
  if (name === 'replicas') return;

  const watching = [...monitoring(master, quorum), ...sentinelDirectives];
  const sentinels = Array.from({ length: SENTINEL_COUNT }, () => site.addNode(watching));
  const knowsAll = (sentinel: SiteNode): boolean =>
    lengthOf(ask(sentinel, 'SENTINEL', 'SENTINELS', MASTER_NAME)) === SENTINEL_COUNT - 1;
  settle(site, () => sentinels.every(knowsAll));
}

/** `beside` is the node that it replicates, watches or meets. */
export function addNode(
  site: Site,
  { role, directives = [] }: Extract<NetworkMove, { kind: 'add' }>,
  beside: SiteNode,
): void {
  if (role === 'sentinel') site.addNode([...monitoring(beside, 2), ...directives]);
  else if (role === undefined) site.addNode(directives);
  else if (role === 'replica' && !isClustered(beside)) site.addNode([replicaOf(beside), ...directives]);
  else {
    const node = site.addNode([...CLUSTER_DIRECTIVES, ...directives]);
    ask(node, 'CLUSTER', 'MEET', beside.ip, String(beside.port));
    if (role === 'replica') replicate(site, node, beside);
  }
}

export function isClustered({ directives }: SiteNode): boolean {
  return (
    directives.findLast(([name]) => name.toLowerCase() === 'cluster-enabled')?.[1].toLowerCase() === 'yes'
  );
}

function createCluster(site: Site, directives: Directive[]): void {
  const nodes = Array.from({ length: 2 * SLOT_RANGES.length }, () =>
    site.addNode([...CLUSTER_DIRECTIVES, ...directives]),
  );
  const [first] = nodes;
  const followers = nodes.slice(SLOT_RANGES.length);
  SLOT_RANGES.forEach((range, index) => ask(nodes[index], 'CLUSTER', 'ADDSLOTSRANGE', ...range));
  for (const node of nodes) ask(node, 'CLUSTER', 'SET-CONFIG-EPOCH', String(node.id + 1));
  for (const node of nodes.slice(1)) ask(node, 'CLUSTER', 'MEET', first.ip, String(first.port));
  const listed = (node: SiteNode, flag: RegExp): number =>
    textOf(ask(node, 'CLUSTER', 'NODES')).match(flag)?.length ?? 0;
  settle(site, () => nodes.every((node) => listed(node, /master -/g) === nodes.length));
  followers.forEach((node, index) => replicate(site, node, nodes[index]));
  settle(
    site,
    () => followers.every(isInSync) && nodes.every((node) => listed(node, /slave /g) === followers.length),
  );
}

function replicate(site: Site, node: SiteNode, master: SiteNode): void {
  const id = textOf(ask(master, 'CLUSTER', 'MYID'));
  if (id === '') return;
  settle(site, () => textOf(ask(node, 'CLUSTER', 'NODES')).includes(id));
  ask(node, 'CLUSTER', 'REPLICATE', id);
}

function replicaOf(master: SiteNode): Directive {
  return ['replicaof', `${master.ip} ${master.port}`];
}

function monitoring(master: SiteNode, quorum: number): Directive[] {
  return [
    ['sentinel', `monitor ${MASTER_NAME} ${master.ip} ${master.port} ${quorum}`],
    ['sentinel', `down-after-milliseconds ${MASTER_NAME} ${DOWN_AFTER_MS}`],
    ['sentinel', `failover-timeout ${MASTER_NAME} ${FAILOVER_TIMEOUT_MS}`],
  ];
}

function isInSync(replica: SiteNode): boolean {
  return textOf(ask(replica, 'INFO', 'replication')).includes('master_link_status:up');
}

/** A node that bad directives kept from starting is left to be seen as it is. */
function ask(node: SiteNode, ...argv: Bytes[]): Reply {
  return node.state === 'up' ? node.call(...argv) : null;
}

function settle(site: Site, isSettled: () => boolean): void {
  for (let waitedMs = 0; waitedMs < LONGEST_SETTLING_MS && !isSettled(); waitedMs += POLL_MS)
    site.run(POLL_MS);
  for (const node of site.nodes) node.hangUp();
}

function textOf(reply: Reply): Bytes {
  if (typeof reply === 'string') return reply;
  return typeof reply === 'object' && reply !== null && !isArrayReply(reply) && reply.type === 'verbatim'
    ? reply.text
    : '';
}

function lengthOf(reply: Reply): number {
  return isArrayReply(reply) ? reply.length : 0;
}
