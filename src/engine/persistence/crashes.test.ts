import { expect, test } from 'vitest';
import type { Bytes } from '../base/bytes';
import { Random } from '../base/random';
import type { Directive } from '../server/feature';
import type { SiteNode } from '../world/site/node';
import { Site } from '../world/site/site';
import { persistenceOf } from './persistence';

declare const process: { env: Record<string, string | undefined> };

const CRASHES = Number(process.env.FAULT_RUNS ?? 120);
const CRASHES_PER_NODE = 4;
const POLICIES = ['always', 'everysec', 'no'] as const;
const SLOW_FSYNC_MS = 300;

/** A command or a transaction. Each adds one to `count`, so that the data says how many it has seen. */
type Write = Bytes[][];

function randomWrite(random: Random, number: number): Write {
  const name = String(random.below(4));
  const text = String(number);
  const choices = [
    ['APPEND', `string${name}`, text],
    ['RPUSH', `list${name}`, text],
    ['LPOP', `list${name}`],
    ['HINCRBY', 'hash', name, text],
    ['SADD', 'set', text],
    ['ZINCRBY', 'zset', '0.1', name],
    ['XADD', 'stream', 'MAXLEN', '~', '5', `${number + 1}-0`, 'field', name],
    ['EXPIRE', `list${name}`, '100000'],
    ['MOVE', `string${name}`, '1'],
  ];
  const count = ['INCR', 'count'];
  return random.below(4) === 0
    ? [count]
    : [['MULTI'], choices[random.below(choices.length)], count, ['EXEC']];
}

/** Checks that the node holds the outcome of the first so many writes, and returns how many. */
function lengthOfPrefix(node: SiteNode, history: readonly Write[], context: string): number {
  const length = Number(node.must('GET', 'count'));
  const reference = new Site({ seed: 1 }).addNode([['save', '']]);
  for (const argv of history.slice(0, length).flat()) reference.must(...argv);
  expect(node.must('DEBUG', 'DIGEST'), context).toEqual(reference.must('DEBUG', 'DIGEST'));
  return length;
}

/** For how long before a crash acknowledged writes may be lost. */
function boundMs(policy: string, isPowerCut: boolean, isSlow: boolean): number {
  if (policy === 'always' || (policy === 'no' && !isPowerCut)) return 0;
  if (policy === 'no') return 35_000;
  // A second, the wait for a cron tick, and the fsync. On a slow disk that may queue behind a rewrite's.
  return (isPowerCut ? 1110 : 10) + (isSlow ? 3 * SLOW_FSYNC_MS : 0);
}

/** Writes and forks at random moments for a while. Returns when each write was acknowledged, by its number. */
function work(site: Site, node: SiteNode, random: Random, history: Write[]): Map<number, number> {
  const acknowledgedAt = new Map<number, number>();
  const client = site.connect(node);
  const endMs = site.elapsedMs + 200 + random.below(4000);
  while (site.elapsedMs < endMs) {
    if (random.below(20) === 0) client.send([random.below(4) === 0 ? 'BGSAVE' : 'BGREWRITEAOF']);
    const number = history.length;
    const write = randomWrite(random, number);
    history.push(write);
    for (const argv of write.slice(0, -1)) client.send(argv);
    client.send(write.at(-1)!, (reply) => reply === undefined || acknowledgedAt.set(number, site.elapsedMs));
    site.run(random.fraction() * (random.below(2) === 0 ? 2 : 150));
  }
  return acknowledgedAt;
}

test(`after each of ${CRASHES} crashes the data is a prefix of history, within its policy's bound`, () => {
  const seen = { duringRewrite: 0, tornTails: 0, lossesWithinBound: 0 };
  for (let seed = 0; seed < CRASHES / CRASHES_PER_NODE; seed++) {
    const random = new Random(seed);
    const site = new Site({ seed });
    const policy = POLICIES[seed % POLICIES.length];
    const isSlow = random.below(4) === 0;
    const node = site.addNode([
      ['appendonly', 'yes'],
      ['appendfsync', policy],
      ['aof-use-rdb-preamble', random.below(2) === 0 ? 'yes' : 'no'],
      ['auto-aof-rewrite-min-size', '2kb'],
      ['rdb-key-save-delay', String(random.below(60_000))],
    ]);
    if (isSlow) node.disk.fsyncMicros = SLOW_FSYNC_MS * 1000;
    const history: Write[] = [];

    for (let crash = 0; crash < CRASHES_PER_NODE; crash++) {
      const context = `seed ${seed}, crash ${crash}, appendfsync ${policy}`;
      const acknowledgedAt = work(site, node, random, history);
      const isPowerCut = random.below(3) > 0;
      const crashedAt = site.elapsedMs;
      if (persistenceOf(node.server).aof.rewriter.isRunning) seen.duringRewrite++;
      if (isPowerCut) node.cutPower(random.fraction());
      else node.kill();
      site.run(1000);
      expect(node.restart(), `${context}: ${node.startupError}`).toBe(true);

      history.length = lengthOfPrefix(node, history, context);
      const firstLostAt = acknowledgedAt.get(history.length);
      if (firstLostAt === undefined) continue;
      expect(crashedAt - firstLostAt, context).toBeLessThan(boundMs(policy, isPowerCut, isSlow));
      seen.lossesWithinBound++;
    }
    seen.tornTails += site.milestones.filter(({ kind }) => kind === 'aof-truncated').length;
  }
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(CRASHES / 20);
}, 600_000);

// A node's turn is atomic in the simulation, so the crashes above never fall between two calls to the disk.
test.each(['written', 'synced'] as const)(
  'a crash between any two steps of a rewrite loses nothing (%s)',
  (kept) => {
    const directives: Directive[] = [
      ['appendonly', 'yes'],
      ['appendfsync', 'always'],
    ];
    const site = new Site({ seed: 1 });
    const node = site.addNode(directives);
    const { disk } = node;
    let acknowledged = 0;
    let steps = 0;
    const crashACopy = () => {
      const copy = new Site({ seed: 1 }).addIdleNode(directives);
      for (const file of disk.files())
        copy.disk.place(file.path, disk.read(file.path)!.subarray(0, file[kept]));
      expect(copy.restart(), `step ${++steps}: ${copy.startupError}`).toBe(true);
      expect([acknowledged, acknowledged + 1], `step ${steps}`).toContain(Number(copy.must('GET', 'count')));
    };
    for (const name of ['write', 'append', 'sync', 'rename', 'remove'] as const) {
      const operation = disk[name].bind(disk) as (...parameters: unknown[]) => void;
      disk[name] = (...parameters: unknown[]) => {
        operation(...parameters);
        crashACopy();
      };
    }

    for (let round = 0; round < 8; round++) {
      acknowledged = node.must('INCR', 'count') as number;
      if (round % 4 === 0) node.must('BGREWRITEAOF');
      site.run(round % 2 === 0 ? 0.1 : 150);
    }
    expect(steps).toBeGreaterThan(50);
  },
);
