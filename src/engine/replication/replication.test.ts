import { beforeAll, describe, expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../../tools/lua-wasm';
import { errorReply, OK, type Reply, status } from '../protocol/reply';
import { encodeRequest } from '../protocol/reply-reader';
import { Connection } from '../server/connection';
import type { Directive } from '../server/feature';
import { play, worldAfter } from '../world/network/play';
import type { SiteNode } from '../world/site/node';
import { injectFaults } from '../world/site/random-faults';
import { Site } from '../world/site/site';
import { replicationOf } from './replication';

const NO_DELAY: Directive = ['repl-diskless-sync-delay', '0'];
const FOLLOW_FIRST: Directive = ['replicaof', '10.0.0.1 6379'];
const READ_ONLY = errorReply("READONLY You can't write against a read only replica.");

beforeAll(loadScriptingFromDisk);

function info(node: SiteNode): Record<string, string> {
  const { text } = node.must('INFO') as { text: string };
  return Object.fromEntries(text.split('\r\n').map((line) => line.split(':') as [string, string]));
}

/** Full syncs, accepted partial ones and refused partial ones. */
function syncs({ server: { stats } }: SiteNode): number[] {
  return [stats.fullSyncs, stats.partialSyncsAccepted, stats.partialSyncsRefused];
}

/** Waits until the replicas have all that the master has, and checks that their data is equal. */
function settle(site: Site, master: SiteNode, ...replicas: SiteNode[]): void {
  const { history } = replicationOf(master.server);
  const hasAll = ({ server }: SiteNode): boolean => {
    const replication = replicationOf(server);
    const isLevel = replication.history.id === history.id && replication.offset === history.offset;
    return isLevel && replication.upstream?.state === 'connected';
  };
  site.waitFor(() => replicas.every(hasAll), 'the replicas to catch up', 200_000);
  for (const replica of replicas)
    expect(replica.must('DEBUG', 'DIGEST')).toEqual(master.must('DEBUG', 'DIGEST'));
}

function setUp(replicaCount = 1, ...directives: Directive[]) {
  const site = new Site({ seed: 1 });
  const master = site.addNode([NO_DELAY, ...directives]);
  master.must('SET', 'before', '\x00\xff\r\n');
  const replicas = Array.from({ length: replicaCount }, () =>
    site.addNode([NO_DELAY, FOLLOW_FIRST, ...directives]),
  );
  settle(site, master, ...replicas);
  site.run(1500);
  return { site, master, replica: replicas[0], other: replicas[1] };
}

function latest(site: Site, kind: string) {
  return site.milestones.findLast((milestone) => milestone.kind === kind)?.details;
}

describe('a full sync', () => {
  test('waits five seconds for more replicas, and serves them with one fork', () => {
    const site = new Site({ seed: 1 });
    const master = site.addNode();
    const first = site.addNode([FOLLOW_FIRST]);
    site.run(3000);
    const second = site.addNode();
    second.must('SET', 'own', '1');
    expect(second.call('REPLICAOF', master.ip, '6379')).toEqual(OK);
    site.run(1000);
    expect(info(master).slave0).toBe('ip=10.0.0.2,port=6379,state=wait_bgsave,offset=0,lag=0');
    expect(first.call('ROLE')).toEqual(['slave', '10.0.0.1', 6379, 'handshake', -1]);
    expect(second.call('GET', 'own')).toBe('1');

    settle(site, master, first, second);
    expect(Math.floor(site.elapsedMs / 1000)).toBe(5);
    expect(second.call('GET', 'own')).toBeNull();
    expect(info(master)).toMatchObject({ total_forks: '1', sync_full: '2', sync_partial_err: '1' });
  });

  test.each(['yes', 'no'])('is followed by the writes made meanwhile (diskless: %s)', (isDiskless) => {
    const site = new Site({ seed: 1 });
    const master = site.addNode([NO_DELAY, ['repl-diskless-sync', isDiskless]]);
    master.must('DEBUG', 'POPULATE', '5000');
    master.must('SELECT', '3');
    const replica = site.addNode([FOLLOW_FIRST]);
    site.waitFor(() => latest(site, 'snapshot-started') !== undefined);
    master.must('INCR', 'during');
    settle(site, master, replica);
    expect(latest(site, 'snapshot-loaded')).toMatchObject({ keys: 5000, offset: 0 });
    expect(master.server.host.disk!.size('dump.rdb') !== null).toBe(isDiskless === 'no');
    expect(replica.server.host.disk!.size('dump.rdb')).toBeGreaterThan(5000);
  });

  test('needs the password, and is tried again every second', () => {
    const site = new Site({ seed: 1 });
    const master = site.addNode([NO_DELAY, ['requirepass', 'secret']]);
    master.must('AUTH', 'secret');
    const replica = site.addNode([FOLLOW_FIRST]);
    site.run(5000);
    expect(
      site.milestones.filter(({ kind }) => kind === 'sync-refused').map(({ details }) => details.error),
    ).toEqual(['MASTER aborted replication with an error: NOAUTH Authentication required.']);
    replica.must('CONFIG', 'SET', 'masterauth', 'secret');
    settle(site, master, replica);
  });

  test('from a master that sends a damaged snapshot changes no key', () => {
    const site = new Site({ seed: 1 });
    const [impostor, replica] = [site.addNode(), site.addNode()];
    const answers = `+PONG\r\n+OK\r\n+OK\r\n+FULLRESYNC ${'a'.repeat(40)} 0\r\n$10\r\nREDIS0010\x00`;
    impostor.server.host.network!.listen(7000, (link) => {
      link.write(answers);
      return { received: () => undefined, closed: () => undefined };
    });
    replica.must('SET', 'own', '1');
    replica.must('REPLICAOF', impostor.ip, '7000');
    site.run(3000);
    expect(latest(site, 'sync-refused')?.error).toMatch(/^Failed trying to load/);
    expect(replica.call('GET', 'own')).toBe('1');
  });

  test('starts over when writes overflow the output buffer', () => {
    const site = new Site({ seed: 1 });
    const master = site.addNode([
      NO_DELAY,
      ['repl-backlog-size', '16kb'],
      ['client-output-buffer-limit', 'replica 64kb 0 0'],
    ]);
    const replica = site.addNode([FOLLOW_FIRST]);
    site.waitFor(() => latest(site, 'snapshot-started') !== undefined);
    master.must('SET', 'big', 'x'.repeat(70_000));
    settle(site, master, replica);
    expect(latest(site, 'replica-lost')).toMatchObject({ reason: 'output-limit' });
    expect(syncs(master)[0]).toBe(2);
  });
});

describe('a replica that comes back', () => {
  test('gets only what it missed', () => {
    const { site, master, replica } = setUp();
    master.must('SELECT', '5');
    master.must('SET', 'a', '1');
    settle(site, master, replica);
    replica.pause();
    master.must('CLIENT', 'KILL', 'TYPE', 'replica');
    master.must('INCR', 'a');
    replica.resume();
    settle(site, master, replica);
    expect(syncs(master)).toEqual([1, 1, 0]);
    expect(latest(site, 'partial-resync')).toMatchObject({ bytes: encodeRequest(['INCR', 'a']).length });
  });

  test('after a timeout needs a full sync if the backlog has moved on', () => {
    const { site, master, replica } = setUp(1, ['repl-backlog-size', '16kb']);
    site.partition([replica]);
    site.run(59_000);
    expect(info(replica).master_link_status).toBe('up');
    site.run(4000);
    expect(latest(site, 'master-lost')).toMatchObject({ reason: 'timeout' });
    expect(latest(site, 'replica-lost')).toMatchObject({ reason: 'timeout' });
    master.must('SET', 'big', 'x'.repeat(50_000));
    site.heal();
    settle(site, master, replica);
    expect(latest(site, 'full-resync')).toMatchObject({ reason: 'behind-backlog' });
  });

  test('needs a full sync once the backlog has been freed', () => {
    const { site, master, replica } = setUp(1, ['repl-backlog-ttl', '5']);
    master.must('SET', 'a', '1');
    settle(site, master, replica);
    replica.shutdown();
    site.run(8000);
    expect(info(master)).toMatchObject({ repl_backlog_active: '0', mem_replication_backlog: '0' });
    replica.restart();
    settle(site, master, replica);
    expect(latest(site, 'full-resync')).toMatchObject({ reason: 'other-history' });
  });

  test.each([
    ['no', [1, 1, 0]],
    ['yes', [2, 0, 0]],
  ])(
    'after a restart resumes from an RDB file but not from an AOF (appendonly %s)',
    (appendonly, expected) => {
      const { site, master, replica } = setUp(1, ['appendonly', appendonly]);
      master.must('SELECT', '2');
      master.must('SET', 'a', '1');
      settle(site, master, replica);
      replica.shutdown();
      site.waitFor(() => replica.state === 'down');
      master.must('INCR', 'a');
      replica.restart();
      settle(site, master, replica);
      expect(syncs(master)).toEqual(expected);
    },
  );

  test('resumes with a master that was shut down, and is told of keys that died meanwhile', () => {
    const { site, master, replica } = setUp();
    master.must('SET', 'brief', '1', 'EX', '5');
    master.shutdown();
    site.run(10_000);
    expect(latest(site, 'shutdown-waits')).toMatchObject({ replicas: 1, seconds: 10 });
    master.restart();
    settle(site, master, replica);
    expect(syncs(master)).toEqual([0, 1, 0]);
    expect(replica.call('DBSIZE')).toBe(1);
  });

  test('is emptied by a master that restarts without data', () => {
    const { site, master, replica } = setUp(1, ['save', '']);
    master.restart();
    settle(site, master, replica);
    expect(replica.call('DBSIZE')).toBe(0);
  });
});

describe('a promoted replica', () => {
  test('lets its sibling resume, but not a master that went on writing', () => {
    const { site, master, replica, other } = setUp(2);
    master.must('SET', 'a', '1');
    settle(site, master, replica, other);
    const { master_replid: id, master_repl_offset: offset } = info(master);
    replica.must('REPLICAOF', 'NO', 'ONE');
    expect(info(replica)).toMatchObject({
      master_replid2: id,
      second_repl_offset: String(Number(offset) + 1),
    });
    other.must('REPLICAOF', replica.ip, '6379');
    replica.must('SET', 'b', '2');
    settle(site, replica, other);
    expect(syncs(replica)).toEqual([0, 1, 0]);

    master.must('SET', 'lost', '1');
    master.must('REPLICAOF', replica.ip, '6379');
    settle(site, replica, master);
    expect(latest(site, 'full-resync')).toMatchObject({ reason: 'diverged' });
  });

  test('passes its new ID down a chain', () => {
    const { site, master, replica } = setUp();
    const last = site.addNode([['replicaof', `${replica.ip} 6379`]]);
    master.must('SELECT', '7');
    master.must('RPUSH', 'list', 'a');
    settle(site, master, replica, last);
    master.must('RPUSH', 'list', 'b');
    settle(site, master, replica, last);
    replica.must('REPLICAOF', 'NO', 'ONE');
    replica.must('SET', 'c', '3');
    settle(site, replica, last);
    expect(syncs(replica)).toEqual([1, 1, 0]);
  });
});

describe('a replica', () => {
  test('refuses writes, also from scripts', () => {
    const { replica } = setUp();
    expect(replica.call('SET', 'a', '1')).toEqual(READ_ONLY);
    expect(replica.call('EVAL', "return redis.pcall('SET', 'a', '1')", '0')).toEqual(READ_ONLY);
    expect(replica.call('EVAL', '#!lua\nreturn 1', '0')).toEqual(READ_ONLY);
    expect(replica.call('EVAL', '#!lua flags=no-writes\nreturn 1', '0')).toBe(1);
  });

  test('hides a dead key until its master deletes it, and still applies writes to it', () => {
    const { site, master, replica } = setUp();
    master.must('DEBUG', 'SET-ACTIVE-EXPIRE', '0');
    site.delay(replica, 500);
    master.must('SET', 'n', '1', 'PX', '100');
    master.must('INCR', 'n');
    settle(site, master, replica);
    site.run(2000);
    expect([replica.call('GET', 'n'), replica.call('DBSIZE')]).toEqual([null, 2]);
    master.must('GET', 'n');
    settle(site, master, replica);
    expect(replica.call('DBSIZE')).toBe(1);
  });

  test('that is writable expires its own keys, and keeps them from its replicas', () => {
    const { site, replica } = setUp(1, ['replica-read-only', 'no']);
    const offset = replicationOf(replica.server).offset;
    replica.must('SET', 'own', '1', 'PX', '100');
    site.run(500);
    expect([replica.call('DBSIZE'), replicationOf(replica.server).offset]).toEqual([1, offset]);
  });

  test('leaves eviction to its master', () => {
    const { site, master, replica } = setUp();
    replica.must('CONFIG', 'SET', 'maxmemory', '1', 'maxmemory-policy', 'allkeys-lru');
    master.must('SET', 'a', '1');
    settle(site, master, replica);
    expect(replica.call('DBSIZE')).toBe(2);
  });

  test('may refuse to serve stale data', () => {
    const { site, master, replica } = setUp(1, ['replica-serve-stale-data', 'no']);
    master.kill();
    site.run(3000);
    expect(replica.call('GET', 'before')).toMatchObject({
      text: expect.stringMatching(/^MASTERDOWN/) as string,
    });
    expect(info(replica)).toMatchObject({ master_link_status: 'down', master_link_down_since_seconds: '3' });
  });

  test('delivers what is published on its master', () => {
    const { site, master, replica } = setUp();
    const messages: Reply[] = [];
    const subscriber = site.connect(replica);
    subscriber.call('SUBSCRIBE', 'news');
    subscriber.onMessage = (message) => messages.push(message);
    expect(master.call('PUBLISH', 'news', 'hello')).toBe(0);
    settle(site, master, replica);
    site.run(10);
    expect(messages).toEqual([['message', 'news', 'hello']]);
  });

  test('applies nothing while it is paused', () => {
    const { site, master, replica } = setUp();
    replica.must('CLIENT', 'PAUSE', '1000', 'WRITE');
    master.must('SET', 'a', '1');
    site.run(500);
    expect(replica.call('GET', 'a')).toBeNull();
    settle(site, master, replica);
  });

  test('that was a master turns its blocked clients away', () => {
    const site = new Site({ seed: 1 });
    const node = site.addNode();
    let reply: Reply | undefined;
    site.connect(node).send(['BLPOP', 'jobs', '0'], (answer) => (reply = answer));
    site.run(10);
    node.must('REPLICAOF', '10.0.0.99', '6379');
    site.run(10);
    expect(reply).toMatchObject({ text: expect.stringMatching(/^UNBLOCKED force unblock/) as string });
    expect(node.call('REPLICAOF', '10.0.0.99', '6379')).toEqual(
      status('OK Already connected to specified master'),
    );
    expect(node.call('ROLE')).toEqual(['slave', '10.0.0.99', 6379, 'connecting', -1]);
  });
});

describe('a master', () => {
  test('sends the effects of scripts and transactions, as one unit each', () => {
    const site = new Site({ seed: 1 });
    const master = site.addNode();
    let received = '';
    const socket = {
      address: '10.0.1.1:1',
      write: (bytes: string) => (received += bytes),
      end: () => undefined,
    };
    master.process!.hear(null, () => new Connection(master.server, socket).receive('SYNC\r\n'));
    site.run(500);
    received = '';
    master.must('EVAL', "redis.call('SADD', 's', 'x'); redis.call('SPOP', 's')", '0');
    master.must('DEL', 'missing');
    const expected = [['SELECT', '0'], ['MULTI'], ['SADD', 's', 'x'], ['SREM', 's', 'x'], ['EXEC']];
    expect(received).toBe(expected.map(encodeRequest).join(''));
  });

  test('answers WAIT with how many replicas have the write, and never undoes it', () => {
    const { site, master, replica } = setUp(2);
    master.must('SET', 'a', '1');
    const startMs = site.elapsedMs;
    expect(master.call('WAIT', '2', '0')).toBe(2);
    expect(site.elapsedMs - startMs).toBeLessThan(2);
    replica.pause();
    master.must('SET', 'a', '2');
    expect(master.call('WAIT', '2', '300')).toBe(1);
    expect(master.call('GET', 'a')).toBe('2');
  });

  test('stops taking writes when too few replicas answer', () => {
    const { site, master, replica } = setUp();
    master.must('CONFIG', 'SET', 'min-replicas-to-write', '1', 'min-replicas-max-lag', '3');
    site.partition([replica]);
    site.run(2000);
    expect(master.call('SET', 'a', '1')).toEqual(OK);
    site.run(3000);
    expect(master.call('SET', 'a', '2')).toEqual(errorReply('NOREPLICAS Not enough good replicas to write.'));
    site.heal();
    site.run(1100);
    expect(master.call('SET', 'a', '3')).toEqual(OK);
  });

  test('changes places with a replica by FAILOVER, without losing a write', () => {
    const { site, master, replica } = setUp();
    site.delay(replica, 200);
    master.must('SET', 'last', '1');
    master.must('FAILOVER');
    expect(info(master).master_failover_state).toBe('waiting-for-sync');
    expect(master.call('SET', 'late', '1')).toEqual(READ_ONLY);
    settle(site, replica, master);
    expect([replica.call('GET', 'last'), syncs(replica)]).toEqual(['1', [0, 1, 0]]);
  });

  test('goes on as before if a FAILOVER times out', () => {
    const { site, master, replica } = setUp();
    replica.pause();
    master.must('SET', 'a', '1');
    master.must('FAILOVER', 'TO', replica.ip, '6379', 'TIMEOUT', '500');
    expect(master.call('SET', 'a', '2')).toEqual(OK);
    expect(latest(site, 'failover-aborted')).toEqual({ reason: 'Replica never caught up before timeout' });
  });
});

test('a call to an address where nothing answers is made again after the timeout', () => {
  const world = worldAfter('REPLICAOF 10.0.0.2 6379', 1000);
  expect(play(world, 'INFO replication')[0]).toContain('master_link_status:down');
  expect(play(world, { kind: 'add' }, 70_000, 'ROLE')[0]).toContain('"connected"');
});

test('a bad replicaof directive stops the start', () => {
  const node = new Site({ seed: 1 }).addNode([['replicaof', '10.0.0.2 port']]);
  expect(node.startupError).toBe("'replicaof 10.0.0.2 port': Invalid master port");
});

const FAULT_RUNS = Number(process.env.FAULT_RUNS ?? 8);

test(
  'after random faults and changes of role, all replicas end with the data of their master',
  () => {
    for (let seed = 1; seed <= FAULT_RUNS; seed++) runWithFaults(seed);
  },
  FAULT_RUNS * 10_000,
);

function runWithFaults(seed: number): void {
  const site = new Site({ seed });
  const pick = <Item>(items: readonly Item[]): Item => items[site.random.below(items.length)];
  const configure = (): Directive[] => [
    ['repl-timeout', '4'],
    ['repl-ping-replica-period', '1'],
    ['repl-backlog-size', '16kb'],
    ['repl-diskless-sync-delay', pick(['0', '1'])],
    ['repl-diskless-sync', pick(['yes', 'no'])],
    ['appendonly', pick(['yes', 'no', 'no'])],
    ['save', '2 1'],
  ];
  const nodes = [[], [FOLLOW_FIRST], [FOLLOW_FIRST], [['replicaof', '10.0.0.2 6379'] as const]].map((role) =>
    site.addNode([...configure(), ...role]),
  );
  let isWriting = true;
  const write = (): void => {
    if (!isWriting) return;
    const client = site.connect(pick(nodes));
    const key = `key:${site.random.below(20)}`;
    const commands = [
      ['SELECT', pick(['0', '1'])],
      ...pick([
        [['APPEND', key, 'x'.repeat(site.random.below(4000))]],
        [['SET', key, 'brief', 'PX', '700']],
        [['MULTI'], ['INCR', 'count'], ['SADD', 'set', key, 'spare'], ['SPOP', 'set'], ['EXEC']],
      ]),
    ];
    const roleChange = pick([
      ['NO', 'ONE'],
      [pick(nodes).ip, '6379'],
    ]);
    if (site.random.below(40) === 0)
      commands.push(
        pick([
          ['REPLICAOF', ...roleChange],
          ['FAILOVER', 'TIMEOUT', '500'],
        ]),
      );
    for (const argv of commands) client.send(argv);
    client.send(['QUIT']);
    site.after(60, write);
  };
  write();
  injectFaults(site, { seed, count: 6, longestGapMs: 5000, longestFaultMs: 8000 });
  isWriting = false;
  site.run(3000);

  const master = pick(nodes);
  const replicas = nodes.filter((node) => node !== master);
  for (const node of nodes) node.call('FAILOVER', 'ABORT');
  master.must('REPLICAOF', 'NO', 'ONE');
  for (const replica of replicas) replica.must('REPLICAOF', master.ip, '6379');
  site.run(3000);
  settle(site, master, ...replicas);
}
