import { type Bytes, bytesFromArray, bytesToArray } from '../base/bytes';
import { SLOT_COUNT } from '../base/key-slot';
import { failureOf, replaceFile } from '../persistence/files';
import { StartupError } from '../server/config/config';
import type { Cluster } from './cluster';
import { type ClusterNode, NODE_ID } from './node';
import { describeNodes } from './node-lines';
import { parseRanges, slotsIn } from './slot-ranges';

// nodes.conf, in Redis's format. It is what lets a node that restarts be the same node again.

export const CANNOT_SAVE = "Fatal: can't update cluster config file.";

const NODE_LINE = /^(\S+) (\S*):(\d+)@(\d+)(?:,(\S*))? (\S+) (\S+) (\d+) (\d+) (\d+) \w+(?: (.*))?$/;
const VARS_LINE = /^vars currentEpoch (\d+) lastVoteEpoch (\d+)$/;
const MOVE = /^\[(\d+)-([<>])-(\w+)\]$/;

/** Returns the system's message if that fails. */
export function saveNodesFile(cluster: Cluster): string | null {
  const { server } = cluster;
  const path = server.settings['cluster-config-file'];
  const nodes = [...cluster.nodes.values()].filter((node) => !node.isInHandshake);
  const vars = `vars currentEpoch ${cluster.currentEpoch} lastVoteEpoch ${cluster.lastVoteEpoch}\n`;
  const bytes = bytesToArray(describeNodes(cluster, nodes) + vars);
  cluster.due.save = false;
  return failureOf(() => replaceFile(server, path, `${path}.tmp`, bytes));
}

/** A node that cannot remember its promises must not run. Returns whether it goes on. */
export function saveOrExit(cluster: Cluster): boolean {
  if (saveNodesFile(cluster) === null) return true;
  cluster.log(CANNOT_SAVE);
  cluster.server.host.exit?.(1);
  return false;
}

/** Without a file, the node stays the new one that it was made as. Throws `StartupError`. */
export function loadNodesFile(cluster: Cluster): void {
  const { host, settings } = cluster.server;
  const file = host.disk?.read(settings['cluster-config-file']) ?? null;
  if (file === null || file.length === 0) return;

  cluster.nodes.clear();
  for (const line of bytesFromArray(file).split('\n')) {
    const vars = VARS_LINE.exec(line);
    if (vars !== null) [cluster.currentEpoch, cluster.lastVoteEpoch] = vars.slice(1).map(Number);
    else if (line !== '') loadNode(cluster, line);
  }
  if (!cluster.nodes.has(cluster.myself.id)) corrupted();
}

function corrupted(): never {
  throw new StartupError('Unrecoverable error: corrupted cluster config file.');
}

/** A line may name a node whose own line comes later. */
function nodeNamed(cluster: Cluster, id: string): ClusterNode {
  return NODE_ID.test(id) ? (cluster.nodes.get(id) ?? cluster.addNode(id)) : corrupted();
}

function loadNode(cluster: Cluster, line: Bytes): void {
  const [, id, ip, port, busPort, hostname = '', flagList, master, pingSent, pongReceived, epoch, slots] =
    NODE_LINE.exec(line) ?? corrupted();
  const node = nodeNamed(cluster, id);
  const flags = new Set(flagList.split(','));
  if (flags.has('myself')) cluster.myself = node;
  node.address = { ip, port: Number(port), busPort: Number(busPort) };
  node.hostname = hostname;
  node.hasLostAddress = flags.has('noaddr');
  node.neverFailsOver = flags.has('nofailover');
  node.role = flags.has('master') ? 'master' : flags.has('slave') ? 'replica' : null;
  node.health = flags.has('fail') ? 'fail' : flags.has('fail?') ? 'pfail' : 'ok';
  if (master === '-') node.configEpoch = Number(epoch);
  else node.setMaster(nodeNamed(cluster, master));

  // The node has been away, so every wait starts again.
  node.failedAt = node.health === 'fail' ? cluster.now : 0;
  node.pingSentAt = pingSent === '0' ? 0 : cluster.now;
  node.pongReceivedAt = pongReceived === '0' ? 0 : cluster.now;
  loadSlots(cluster, node, slots?.split(' ') ?? []);
}

function loadSlots(cluster: Cluster, node: ClusterNode, words: readonly string[]): void {
  const { slots } = cluster;
  const isMove = (word: string): boolean => word.startsWith('[');
  const ranges = parseRanges(words.filter((word) => !isMove(word)).join(' ')) ?? corrupted();
  slots.assign(slotsIn(ranges), node);
  for (const word of words.filter(isMove)) {
    const [, slot, direction, partner] = MOVE.exec(word) ?? corrupted();
    if (Number(slot) >= SLOT_COUNT) corrupted();
    (direction === '>' ? slots.migrating : slots.importing).set(Number(slot), nodeNamed(cluster, partner));
  }
}
