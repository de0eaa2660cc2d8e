import { expect, test } from 'vitest';
import { injectFaults } from '../world/site/random-faults';
import { SentinelSite } from '../world/site/sentinel-site';

// FAULT_RUNS=1000 npx vitest run src/engine/sentinel/random-faults
const { FAULT_RUNS = '6', FIRST_SEED = '1' } = process.env;
const SEEDS = Array.from({ length: Number(FAULT_RUNS) }, (_, index) => Number(FIRST_SEED) + index);

/** Writes to every node that calls itself a master, so that their data really diverges. Returns how to stop. */
function keepWriting(site: SentinelSite): () => void {
  let isWriting = true;
  let count = 0;
  const write = (): void => {
    if (!isWriting) return;
    for (const master of site.masters) {
      const client = site.connect(master);
      client.send(['RPUSH', 'log', String(count++)], () => client.close());
    }
    site.after(1000, write);
  };
  write();
  return () => (isWriting = false);
}

function isSettled(site: SentinelSite): boolean {
  const [master, ...rivals] = site.masters;
  if (master === undefined || rivals.length > 0) return false;
  const beliefs = site.sentinels.map((sentinel) => site.beliefOf(sentinel));
  const follows = ({ server }: typeof master): boolean =>
    server.role.isMasterLinkUp && server.config.text('replicaof').startsWith(`${master.ip} `);
  return (
    beliefs.every((each) => each.master === master.address && each.belief === 'up' && !each.failover) &&
    site.dataNodes.every((node) => node === master || follows(node))
  );
}

test.each(SEEDS)('seed %i: one leader in an epoch, and once healed one master and equal data', (seed) => {
  const sentinels = seed % 4 === 0 ? 5 : 3;
  const site = new SentinelSite({
    seed,
    sentinels,
    quorum: 1 + (seed % 3),
    settings: { 'down-after-milliseconds': 1000, 'failover-timeout': 4000 },
  });
  const leaderEpochs: unknown[] = [];
  const ballots: string[] = [];
  site.onMilestone.push(({ kind, node, details }) => {
    if (kind === '+elected-leader') leaderEpochs.push(details.epoch);
    if (kind === '+vote-for-leader') ballots.push(`${node} in ${details.epoch}`);
  });

  const stopWriting = keepWriting(site);
  const victims = () => [...site.nodes, ...site.masters, ...site.masters, ...site.masters];
  const faults = injectFaults(site, { seed, count: 8, longestGapMs: 6000, longestFaultMs: 12_000, victims });
  const account = faults.join('\n');
  stopWriting();

  // It must stay settled, since an order that a partition held up may still arrive.
  let settledSince = site.elapsedMs;
  const hasStayedSettled = (): boolean => {
    if (!isSettled(site)) settledSince = site.elapsedMs;
    return site.elapsedMs - settledSince >= 3000;
  };
  expect(site.runInSteps(hasStayedSettled, 300_000), account).toBe(true);
  expect(
    new Set(site.dataNodes.map((node) => JSON.stringify(node.must('DEBUG', 'DIGEST')))).size,
    account,
  ).toBe(1);
  expect(leaderEpochs, account).toEqual([...new Set(leaderEpochs)]);
  expect(ballots, account).toEqual([...new Set(ballots)]);
});
