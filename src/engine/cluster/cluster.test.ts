import { describe, expect, it } from 'vitest';
import { bytesFromArray, bytesToArray } from '../base/bytes';
import { crc16, keySlot } from '../base/key-slot';
import '../extras';
import { formatReply } from '../protocol/format-reply';
import { splitArguments } from '../protocol/split-arguments';
import type { Directive } from '../server/feature';
import { setUp } from '../world/network/presets';
import type { SiteNode } from '../world/site/node';
import { Site } from '../world/site/site';
import { type Cluster, clusterOf } from './cluster';
import { describeNodes } from './node-lines';

const CLUSTER_NODE: Directive[] = [
  ['cluster-enabled', 'yes'],
  ['cluster-node-timeout', '5000'],
  ['repl-diskless-sync-delay', '0'],
];

const viewOf = (node: SiteNode): Cluster => clusterOf(node.server)!;
const idOf = (node: SiteNode): string => viewOf(node).myself.id;
const masterOf = (node: SiteNode): string | undefined => viewOf(node).myself.master?.hostAndPort;
const nodesAt = (node: SiteNode): string => describeNodes(viewOf(node), viewOf(node).nodes.values());
const say = (node: SiteNode, line: string): string => formatReply(node.call(...splitArguments(line)!), 2);

/** Masters first, then their replicas in the same order. `bar` is the first master's key, and `foo` the third's. */
function sixNodes(): Site {
  const site = new Site({ seed: 1 });
  setUp(site, { kind: 'preset', name: 'cluster', directives: CLUSTER_NODE });
  return site;
}

function addReplica(site: Site, master: SiteNode): SiteNode {
  const node = site.addNode(CLUSTER_NODE);
  node.must('CLUSTER', 'MEET', master.ip, '6379');
  site.run(3000);
  node.must('CLUSTER', 'REPLICATE', idOf(master));
  site.run(6000);
  return node;
}

function heard(site: Site, kind: string): { node: number; details: Record<string, unknown> }[] {
  return site.milestones.filter((each) => each.source === 'cluster' && each.kind === kind);
}

it('hashes the tag between the first braces, unless it is empty', () => {
  expect([crc16('123456789'), keySlot('foo')]).toEqual([0x31c3, 12182]);
  expect(['{foo}x', 'x{foo}{bar}', '{}{foo}', '{foo'].map((key) => keySlot(key) === 12182)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

describe('membership', () => {
  it('gives masters that began with one config epoch different ones', () => {
    const site = new Site({ seed: 1 });
    const nodes = Array.from({ length: 5 }, () => site.addNode(CLUSTER_NODE));
    for (const node of nodes.slice(1)) node.must('CLUSTER', 'MEET', '10.0.0.1', '6379');
    site.run(15_000);
    expect(new Set(nodes.map((node) => viewOf(node).myself.configEpoch)).size).toBe(5);
  });

  it('gives up a handshake with an address that does not answer, or is its own', () => {
    const site = new Site({ seed: 1 });
    const node = site.addNode(CLUSTER_NODE);
    for (const ip of ['10.0.0.9', node.ip]) node.must('CLUSTER', 'MEET', ip, '6379');
    expect(viewOf(node).nodes.size).toBe(3);
    site.run(5200);
    expect(viewOf(node).nodes.size).toBe(1);
  });

  it('lets gossip bring a forgotten node back after a minute', () => {
    const site = sixNodes();
    const [first, , , , replica] = site.nodes;
    first.must('CLUSTER', 'FORGET', idOf(replica));
    site.run(59_000);
    expect(viewOf(first).nodes.has(idOf(replica))).toBe(false);
    site.run(10_000);
    expect(viewOf(first).nodes.has(idOf(replica))).toBe(true);
  });

  it('notices that another node now answers at an address', () => {
    const site = sixNodes();
    const [first, , , replica] = site.nodes;
    const oldId = idOf(replica);
    replica.must('CLUSTER', 'RESET', 'HARD');
    site.run(10_000);
    expect(nodesAt(first)).toMatch(new RegExp(`${oldId} :0@0 slave,.*noaddr`));
  });

  it.each(['PING\r\n', '{"type":"ping"}\n', '{nonsense\n'])('hangs up on %j at the bus port', (bytes) => {
    const site = sixNodes();
    const [first, second] = site.nodes;
    let isClosed = false;
    const listener = { received: () => undefined, closed: () => (isClosed = true) };
    second.server.host.network!.dial(first.ip, 16379, listener).write(bytes);
    site.run(200);
    expect([isClosed, viewOf(first).isUp]).toEqual([true, true]);
  });
});

describe('failover', () => {
  it('elects the replica with the most of the stream, and its sibling follows', () => {
    const site = sixNodes();
    const [master, , , behind] = site.nodes;
    const ahead = addReplica(site, master);
    site.partition([behind]);
    master.must('SET', 'bar', '1');
    site.run(100);
    master.kill();
    site.heal();
    site.run(20_000);
    expect(heard(site, 'promoted').map(({ node }) => node)).toEqual([ahead.id]);
    expect([masterOf(behind), say(behind, 'DBSIZE')]).toEqual([ahead.address, '(integer) 1']);
  });

  it('stops a cut-off master after the node timeout, and drops what it took', () => {
    const site = sixNodes();
    const [master, , , replica] = site.nodes;
    site.partition([master]);
    expect(say(master, 'SET bar lost')).toBe('OK');
    site.run(10_000);
    expect(say(master, 'SET bar 2')).toMatch(/CLUSTERDOWN/);
    site.heal();
    site.run(10_000);
    expect([masterOf(master), say(master, 'DBSIZE')]).toEqual([replica.address, '(integer) 0']);
  });

  it('tells a returning master of its successor, even if that is out of reach', () => {
    const site = sixNodes();
    const [master, , , replica] = site.nodes;
    master.kill();
    site.run(10_000);
    site.partition([replica]);
    master.restart();
    site.run(1000);
    expect([masterOf(master), viewOf(master).received.has('update')]).toEqual([replica.address, true]);
  });

  it('does not promote a replica that has never reached its master since it started', () => {
    const site = sixNodes();
    const [master, , , replica] = site.nodes;
    master.kill();
    replica.restart();
    site.run(60_000);
    expect([heard(site, 'too-stale').length, heard(site, 'promoted').length]).toEqual([1, 0]);
    replica.must('CLUSTER', 'FAILOVER', 'FORCE');
    site.run(1000);
    expect(viewOf(replica).myself.isMaster).toBe(true);
  });

  it('lets writes go on once a manual failover has timed out', () => {
    const site = sixNodes();
    const [master, , , replica] = site.nodes;
    replica.must('CLUSTER', 'FAILOVER');
    site.waitFor(() => heard(site, 'pauses-for-failover').length > 0);
    replica.kill();
    const startMs = site.elapsedMs;
    expect(say(master, 'SET bar 1')).toBe('OK');
    expect(Math.round((site.elapsedMs - startMs) / 1000)).toBe(5);
  });

  it('moves one spare replica to a master that has lost its own', () => {
    const site = sixNodes();
    const [first, second, , replica, lost] = site.nodes;
    const spare = addReplica(site, first);
    lost.kill();
    site.run(30_000);
    expect([replica, spare].map(masterOf).sort()).toEqual([first.address, second.address]);
  });
});

describe('nodes.conf', () => {
  it('keeps the id, epochs, slots and open moves through a power cut', () => {
    const site = sixNodes();
    const [first, second] = site.nodes;
    first.must('CLUSTER', 'SETSLOT', '7', 'MIGRATING', idOf(second));
    const described = (): string[] =>
      nodesAt(first)
        .replace(/ \d+ \d+ /g, ' ')
        .split('\n')
        .sort();
    const before = described();
    first.cutPower();
    first.restart();
    site.run(3000);
    expect([described(), viewOf(first).isUp]).toEqual([before, true]);
  });

  it('stops the start if it is damaged, and is left as it is', () => {
    const [node] = sixNodes().nodes;
    node.kill();
    const damaged = bytesFromArray(node.disk.read('nodes.conf')!).replace('0-5460', '0-99999');
    node.disk.place('nodes.conf', bytesToArray(damaged));
    expect([node.restart(), node.startupError]).toEqual([false, expect.stringContaining('corrupted')]);
    expect(bytesFromArray(node.disk.read('nodes.conf')!)).toBe(damaged);
  });

  it('takes the slots of keys that are loaded without one', () => {
    const node = new Site({ seed: 1 }).addNode();
    node.must('SET', 'foo', '1');
    node.must('SAVE');
    node.restart(CLUSTER_NODE);
    expect(nodesAt(node)).toMatch(/connected 12182\s*$/);
    expect(say(node, 'CLUSTER GETKEYSINSLOT 12182 9')).toBe('1) "foo"');
  });
});

describe('MIGRATE', () => {
  it('stops its whole node, which the others then replace', () => {
    const site = sixNodes();
    const [source, , , replica] = site.nodes;
    source.must('SET', 'bar', '1');
    site.run(10);
    expect(say(source, 'MIGRATE 10.0.0.99 6379 bar 0 12000')).toMatch(/IOERR .* connecting/);
    site.run(1000);
    expect([masterOf(source), say(replica, 'GET bar')]).toEqual([replica.address, '"1"']);
  });

  it('reaches the replicas of both sides as DEL and RESTORE', () => {
    const site = new Site({ seed: 1 });
    const [source, target] = [site.addNode(), site.addNode()];
    const replicas = [source, target].map(({ ip }) => site.addNode([['replicaof', `${ip} 6379`]]));
    source.must('SET', 'a', '1', 'EX', '100');
    site.run(10_000);
    expect(say(source, `MIGRATE ${target.ip} 6379 a 0 100`)).toBe('OK');
    site.run(10);
    expect(replicas.map((node) => say(node, 'TTL a'))).toEqual(['(integer) -2', '(integer) 90']);
  });

  it('times out on itself, and is refused in a transaction, keeping the key', () => {
    const node = new Site({ seed: 1 }).addNode();
    const line = `MIGRATE ${node.ip} 6379 a 0 100`;
    const replies = ['SET a 1', line, 'MULTI', line, 'EXEC', 'GET a'].map((each) => say(node, each));
    expect(replies.join(' ')).toMatch(/IOERR .* reading .*Rehash cannot wait .* "1"$/);
  });
});
