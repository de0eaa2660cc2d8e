import { expect, test } from 'vitest';
import { SLOT_COUNT } from '../base/key-slot';
import '../extras';
import { setUp } from '../world/network/presets';
import type { SiteNode } from '../world/site/node';
import { injectFaults } from '../world/site/random-faults';
import { Site } from '../world/site/site';
import { type Cluster, clusterOf } from './cluster';

const RUNS = Number(process.env.FAULT_RUNS ?? 6);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const NODE_TIMEOUT_MS = 2000;
const TIMERS = [
  ['cluster-node-timeout', String(NODE_TIMEOUT_MS)],
  ['repl-diskless-sync-delay', '0'],
  // A replica whose master lost its power finds out only by this timeout.
  ['repl-timeout', '8'],
  ['repl-ping-replica-period', '2'],
] as const;

const viewOf = (node: SiteNode): Cluster => clusterOf(node.server)!;

/** Nine nodes: with two replicas for each master, there are rivals in every election. */
function clusterWithRivals(seed: number): Site {
  const site = new Site({ seed });
  setUp(site, { kind: 'preset', name: 'cluster', directives: [...TIMERS] });
  for (const master of site.nodes.slice(0, seed % 2 === 0 ? 3 : 0)) {
    const { id } = viewOf(master).myself;
    const spare = site.addNode([['cluster-enabled', 'yes'], ...TIMERS]);
    spare.must('CLUSTER', 'MEET', master.ip, '6379');
    site.waitFor(() => viewOf(spare).nodes.has(id));
    spare.must('CLUSTER', 'REPLICATE', id);
  }
  site.run(3000);
  return site;
}

/** Sends each write to every node, so that any that takes itself for the owner accepts it. Returns how to stop. */
function keepWriting(site: Site): () => void {
  let isStopped = false;
  const write = (count: number): void => {
    if (isStopped) return;
    for (const node of site.nodes) {
      const client = site.connect(node, node.machine);
      client.send(['SET', `key:${count % 50}`, `${count} on ${node.ip}`], () => client.close());
    }
    site.after(700, () => write(count + 1));
  };
  write(0);
  return () => (isStopped = true);
}

/** All that the nodes must agree on. */
function topologyAt(node: SiteNode): string {
  const { nodes, slots, isUp } = viewOf(node);
  const lines = [...nodes.values()].map(
    (each) => `${each.hostAndPort} ${each.health} ${each.master?.hostAndPort} ${slots.heldBy(each).text}`,
  );
  return `${isUp}\n${lines.sort().join('\n')}`;
}

test.each(Array.from({ length: RUNS }, (_, run) => FIRST_SEED + run))(
  'seed %i: one leader an epoch, and once healed one owner a slot and equal replicas',
  { timeout: 60_000 },
  (seed) => {
    const site = clusterWithRivals(seed);
    const winners = new Map<unknown, number[]>();
    site.onMilestone.push(({ source, kind, details, node }) => {
      if (source !== 'cluster' || kind !== 'promoted') return;
      winners.set(details.epoch, [...(winners.get(details.epoch) ?? []), node]);
    });
    const stopWriting = keepWriting(site);
    const plan = { seed, count: 10, longestGapMs: 2 * NODE_TIMEOUT_MS, longestFaultMs: 5 * NODE_TIMEOUT_MS };
    const account = injectFaults(site, plan).join('\n');
    site.run(10 * NODE_TIMEOUT_MS);
    stopWriting();
    site.run(2000);

    expect(
      [...winners].filter(([, nodes]) => nodes.length > 1),
      account,
    ).toEqual([]);
    for (const node of site.nodes) expect(topologyAt(node), account).toBe(topologyAt(site.nodes[0]));

    const masters = site.nodes.filter((node) => viewOf(node).myself.isMaster);
    const ownSlots = masters.flatMap((node) => viewOf(node).slots.slotsOf(viewOf(node).myself));
    expect([viewOf(masters[0]).isUp, masters.length], account).toEqual([true, 3]);
    expect([ownSlots.length, new Set(ownSlots).size], account).toEqual([SLOT_COUNT, SLOT_COUNT]);
    for (const replica of site.nodes.filter((node) => !masters.includes(node))) {
      const master = site.nodeAt(viewOf(replica).myself.master!.hostAndPort)!;
      expect(masters, account).toContain(master);
      expect(replica.must('DEBUG', 'DIGEST'), account).toEqual(master.must('DEBUG', 'DIGEST'));
    }
  },
);
