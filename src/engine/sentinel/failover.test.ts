import { describe, expect, test } from 'vitest';
import type { SiteNode } from '../world/site/node';
import { MASTER_NAME, SentinelSite } from '../world/site/sentinel-site';

const priority = (value: number) => [['replica-priority', String(value)] as const];
const answers = (site: SentinelSite, sentinels = site.sentinels): string[] =>
  sentinels.map((sentinel) => site.beliefOf(sentinel).answer);

function failOver(site: SentinelSite): SiteNode {
  site.master.kill();
  const leader = site.untilEvent('+promoted-slave');
  site.untilEvent('+switch-master', leader);
  return leader;
}

test('a dead master is replaced, and becomes a replica when it returns', () => {
  const site = new SentinelSite({ replicas: [priority(100), priority(10)] });
  const [other, chosen] = site.replicas;
  site.master.must('SET', 'before', '1');
  site.run(10);
  failOver(site);
  expect(site.masters).toEqual([chosen]);
  expect(answers(site)).toEqual(Array(3).fill(chosen.address));

  chosen.must('SET', 'after', '2');
  site.master.restart();
  site.untilEvent('+convert-to-slave');
  site.run(3000);
  expect(site.masters).toEqual([chosen]);
  for (const node of [site.master, other]) expect(node.must('MGET', 'before', 'after')).toEqual(['1', '2']);
});

test('the master is subjectively down no sooner than down-after-milliseconds', () => {
  const site = new SentinelSite({ settings: { 'down-after-milliseconds': 5000 } });
  const pausedAt = site.elapsedMs;
  site.master.pause();
  site.untilEvent('+sdown');
  expect(site.elapsedMs - pausedAt).toBeGreaterThan(5000);
  expect(site.elapsedMs - pausedAt).toBeLessThan(6300);
});

test('a Sentinel that is cut off doubts everyone, and changes nothing', () => {
  const site = new SentinelSite();
  site.partition([site.sentinels[0]]);
  site.run(30_000);
  expect(site.sentinels.map((sentinel) => site.beliefOf(sentinel).belief)).toEqual(['sdown', 'up', 'up']);
  site.heal();
  site.run(2000);
  expect(site.beliefOf(site.sentinels[0]).belief).toBe('up');
  expect(site.eventsOf()).not.toContain('+odown');
});

test.each([
  { sentinels: 1, alive: 1, quorum: 1, ending: '+switch-master' },
  { sentinels: 2, alive: 1, quorum: 1, ending: '-failover-abort-not-elected' },
  { sentinels: 3, alive: 2, quorum: 2, ending: '+switch-master' },
  { sentinels: 3, alive: 2, quorum: 3, ending: '+sdown' },
  { sentinels: 5, alive: 2, quorum: 2, ending: '-failover-abort-not-elected' },
])('$alive of $sentinels Sentinels with quorum $quorum get as far as $ending', (given) => {
  const site = new SentinelSite(given);
  for (const node of [site.master, ...site.sentinels.slice(given.alive)]) node.kill();
  site.run(60_000);
  const stages = ['+switch-master', '-failover-abort-not-elected', '+odown', '+sdown'];
  expect(stages.find((stage) => site.eventsOf().includes(stage))).toBe(given.ending);
});

describe('the ranking', () => {
  const rankingAfter = (site: SentinelSite) =>
    site
      .beliefOf(failOver(site))
      .choice!.ranking.map((each) => [each.address, each.losesOn ?? each.exclusion]);

  test('puts priority before data, and never takes priority 0', () => {
    const site = new SentinelSite({ replicas: [priority(0), priority(100), priority(50)] });
    const [never, complete, behind] = site.replicas;
    site.delay(behind, 300);
    site.master.must('SET', 'a', '1');
    site.run(10);
    site.master.kill();
    site.delay(behind, 0);
    expect(rankingAfter(site)).toEqual([
      [behind.address, null],
      [complete.address, 'priority'],
      [never.address, 'priority-zero'],
    ]);
    expect(behind.must('GET', 'a')).toBeNull();
  });

  test.each([0, 1])('prefers the higher offset to replica %i', (lagging) => {
    const site = new SentinelSite();
    site.delay(site.replicas[lagging], 300);
    site.master.must('SET', 'a', '1');
    site.run(10);
    site.master.kill();
    site.delay(site.replicas[lagging], 0);
    expect(rankingAfter(site)[1]).toEqual([site.replicas[lagging].address, 'offset']);
  });

  test('breaks a tie by the smaller run id', () => {
    const site = new SentinelSite();
    site.run(500);
    const larger = site.replicas.toSorted((a, b) => (a.server.runId < b.server.runId ? -1 : 1))[1];
    expect(rankingAfter(site)[1]).toEqual([larger.address, 'run-id']);
  });

  test('may leave nobody to promote', () => {
    const site = new SentinelSite({ replicas: [priority(0), []] });
    site.replicas[1].kill();
    site.master.kill();
    const leader = site.untilEvent('-failover-abort-no-good-slave');
    expect(site.beliefOf(leader).choice!.ranking.map((each) => each.exclusion)).toContain('priority-zero');
    expect(site.masters).toEqual([]);
  });
});

test.each([1, 3])('parallel-syncs %i repoints that many replicas at once', (count) => {
  const site = new SentinelSite({ replicas: [[], [], [], []], settings: { 'parallel-syncs': count } });
  const events = site.eventsOf(failOver(site));
  const beforeFirstIsDone = events.slice(0, events.indexOf('+slave-reconf-done'));
  expect(beforeFirstIsDone.filter((kind) => kind === '+slave-reconf-sent')).toHaveLength(count);
  expect(events.filter((kind) => kind === '+slave-reconf-done')).toHaveLength(3);
});

test.each(['crash-after-election', 'crash-after-promotion'])('a failover survives %s', (point) => {
  const site = new SentinelSite();
  for (const sentinel of site.sentinels) sentinel.must('SENTINEL', 'SIMULATE-FAILURE', point);
  site.master.kill();
  const leader = site.untilEvent('exited');
  const others = site.sentinels.filter((sentinel) => sentinel !== leader);
  for (const sentinel of others) sentinel.must('SENTINEL', 'SIMULATE-FAILURE', 'help');
  site.untilEvent('+switch-master');
  leader.restart();
  site.run(40_000);
  expect(site.masters).toHaveLength(1);
  expect(answers(site)).toEqual(Array(3).fill(site.masters[0].address));
});

test('a Sentinel remembers the master, its peers and its vote across a power cut', () => {
  const site = new SentinelSite();
  const leader = failOver(site);
  const before = site.beliefOf(leader);
  const id = leader.must('SENTINEL', 'MYID');
  leader.cutPower();
  site.partition([leader]);
  leader.restart();
  expect(leader.must('SENTINEL', 'MYID')).toBe(id);
  const { master, configEpoch, peers } = site.beliefOf(leader);
  expect([master, configEpoch, peers.length]).toEqual([before.master, before.configEpoch, 2]);
  const question = ['IS-MASTER-DOWN-BY-ADDR', ...master.split(':'), String(configEpoch), 'rival'];
  expect(leader.must('SENTINEL', ...question)).toEqual([0, '*', configEpoch]);
});

test('a Sentinel that missed a failover learns of it from a hello message', () => {
  const site = new SentinelSite();
  const [absent] = site.sentinels;
  absent.kill();
  failOver(site);
  absent.restart();
  site.untilEvent('+config-update-from', absent);
  expect(answers(site, [absent])).toEqual([site.masters[0].address]);
});

// A replica may be without its master for ten times down-after-milliseconds before the Sentinel notices.
test.each([
  [5000, '+switch-master'],
  [2000, '-failover-abort-no-good-slave'],
])(
  'after a stall, a Sentinel concludes nothing for 30 s; with down-after %i it then says %s',
  (ms, ending) => {
    const site = new SentinelSite({ sentinels: 1, quorum: 1, settings: { 'down-after-milliseconds': ms } });
    const [sentinel] = site.sentinels;
    sentinel.pause();
    site.master.kill();
    site.run(3000);
    sentinel.resume();
    site.untilEvent('+tilt');
    site.run(29_900);
    expect(site.eventsOf().at(-1)).toBe('+tilt');
    site.run(5000);
    expect(site.eventsOf()).toContain(ending);
  },
);

test('a replica that was pointed elsewhere is brought back after failover-timeout', () => {
  const site = new SentinelSite();
  const [stray, other] = site.replicas;
  stray.must('REPLICAOF', other.ip, String(other.port));
  const strayedAt = site.elapsedMs;
  site.untilEvent('+fix-slave-config');
  expect(site.elapsedMs - strayedAt).toBeGreaterThan(10_000);
  site.run(10);
  expect(stray.must('ROLE')).toContain(site.master.ip);
});

test('SENTINEL FAILOVER needs no other Sentinel, and passwords are used on every link', () => {
  const site = new SentinelSite({
    directives: [
      ['requirepass', 'open sesame'],
      ['masterauth', 'open sesame'],
    ],
    settings: { 'auth-pass': '"open sesame"' },
  });
  const [leader, ...others] = site.sentinels;
  for (const sentinel of others) sentinel.kill();
  leader.restart();
  site.run(1000);
  leader.must('SENTINEL', 'FAILOVER', MASTER_NAME);
  site.untilEvent('+convert-to-slave');
  site.run(10);
  expect(site.masters.map(({ address }) => address)).toEqual(answers(site, [leader]));
  expect(site.masters).not.toContain(site.master);
});

test.each([
  ['down-after-miliseconds mymaster 5000', 'Unrecognized sentinel configuration statement.'],
  ['down-after-milliseconds mymaster', 'Unrecognized sentinel configuration statement.'],
  ['constructor x', 'Unrecognized sentinel configuration statement.'],
  ['down-after-milliseconds other 5000', 'No such master with specified name.'],
  ['failover-timeout mymaster 0', 'negative or zero time parameter.'],
  ['monitor mymaster 10.0.0.9 6379 2', 'Duplicate master name.'],
  ['monitor other db.example 6379 2', "Can't resolve instance hostname."],
  ['monitor other 10.0.0.9 70000 2', 'Invalid port number.'],
  ['monitor other 10.0.0.9 6379 0', 'Quorum must be 1 or greater.'],
  ['notification-script mymaster /bin/true', 'Rehash cannot run programs'],
])('"sentinel %s" stops the start', (statement, reason) => {
  const site = new SentinelSite({ replicas: [], sentinels: 0 });
  const node = site.addNode([
    ['sentinel', 'monitor mymaster 10.0.0.1 6379 2'],
    ['sentinel', statement],
  ]);
  expect(node.startupError).toContain(reason);
});
