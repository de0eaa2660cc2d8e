import type { Name, Scenario } from './scenario';

// Slots: bar and {bar}… 5061, on a; {c}… 7365, on b; foo and {foo}… 12182, on c.

const EVERYONE = 'a b c r';

export async function create(cluster: Scenario): Promise<void> {
  await cluster.play(`
    a> GET foo · a> PING · a> CLUSTER SLOTS · a> INFO cluster · a> CLUSTER FAILOVER · a> CLUSTER FAILOVER NOW
    a> CLUSTER KEYSLOT foo · a> CLUSTER KEYSLOT {}foo · a> CLUSTER KEYSLOT a{{b}}c · a> CLUSTER KEYSLOT }{x}
    a> CLUSTER ADDSLOTS 1 2 1 · a> CLUSTER ADDSLOTS 16384 · a> CLUSTER ADDSLOTS 1 x · a> CLUSTER DELSLOTS 1
    a> CLUSTER ADDSLOTSRANGE 5 1 · a> CLUSTER ADDSLOTSRANGE 1 2 3 · a> CLUSTER ADDSLOTS 7 9 8 100
    a> CLUSTER ADDSLOTSRANGE 0 8 x 1 · a> CLUSTER DELSLOTSRANGE 7 8 · a> CLUSTER FLUSHSLOTS · a> CLUSTER BUMPEPOCH
    a> CLUSTER BUMPEPOCH · a> CLUSTER SET-CONFIG-EPOCH 5 · a> CLUSTER SET-CONFIG-EPOCH -1 · a> CLUSTER RESET X
    a> CLUSTER RESET SOFT X · a> CLUSTER RESET · a> CLUSTER SAVECONFIG · a> CLUSTER MEET localhost 1
    a> CLUSTER MEET 127.0.0.1 x · a> CLUSTER MEET 127.0.0.1 1 x · a> CLUSTER MEET 127.0.0.1 60000
    a> CLUSTER MEET 127.0.0.1 1 2 3 · a> CLUSTER FORGET <a> · a> CLUSTER FORGET x · a> CLUSTER REPLICATE <a>
    a> CLUSTER ADDSLOTSRANGE 0 5460 · b> CLUSTER ADDSLOTSRANGE 5461 10922 · c> CLUSTER ADDSLOTSRANGE 10923 16383
    a> GET bar · a> GET foo · b> CLUSTER SET-CONFIG-EPOCH 2 · c> CLUSTER SET-CONFIG-EPOCH 3
    a> CLUSTER MEET <b.at> <b.bus> · a> CLUSTER MEET <c.at> <c.bus> · a> CLUSTER MEET <r.at> <r.bus>
  `);
  await cluster.untilReply(EVERYONE, 'CLUSTER NODES', /(master - \d connected[^]*){4}/);
  await cluster.play('a> CLUSTER REPLICATE <b> · r> CLUSTER REPLICATE <c> · r> CLUSTER SET-CONFIG-EPOCH 9');
  await cluster.untilReply('r', 'INFO replication', /master_link_status:up/);
  await cluster.untilReply(EVERYONE, 'CLUSTER INFO', /state:ok/);
  await cluster.play('c> SET foo 1 · c> WAIT 1 0');
  await cluster.untilReply(EVERYONE, 'CLUSTER SLOTS', /<r>/);
  await cluster.play(`
    a> CLUSTER NODES · r> CLUSTER NODES · b> CLUSTER INFO · r> CLUSTER INFO · a> CLUSTER SLOTS · r> CLUSTER SHARDS
    a> CLUSTER REPLICAS <a> · a> CLUSTER REPLICAS <r> · r> CLUSTER FORGET <c> · a> CLUSTER REPLICATE <r>
    a> CLUSTER COUNT-FAILURE-REPORTS <b> · c> CLUSTER RESET · c> CLUSTER FLUSHSLOTS
  `);
}

export async function route(cluster: Scenario): Promise<void> {
  await cluster.play(`
    a> GET foo · a> SET bar 1 · a> MGET bar foo · a> MGET bar b · a> MSET {bar}1 1 {bar}2 2 · a> KEYS foo
    a> SELECT 0 · a> SELECT 1 · a> SELECT x · a> SWAPDB 0 0 · a> MOVE bar 1 · a> COPY bar {bar}3 DB 1
    a> REPLICAOF NO ONE · a> FAILOVER · a> SORT bar BY w* · a> SORT bar STORE foo · a> OBJECT ENCODING foo
    a> XREAD STREAMS foo 0 · a> ZUNIONSTORE bar 1 foo · a> WATCH foo · a> ASKING · a> GET foo
    a> MULTI · a> GET foo · a> EXEC · a> MULTI · a> GET bar · a> GET b · a> EXEC · a> EXEC
    a> EVAL "return 1" 1 foo · a> EVAL "return redis.call('get', 'foo')" 0
    a> EVAL "return redis.call('get', 'b')" 1 bar · a> EVAL "#!lua\\nreturn redis.call('get', 'b')" 1 bar
    a> EVAL "#!lua\\nredis.call('get', 'bar') return redis.call('get', 'b')" 0
    a> EVAL "#!lua flags=allow-cross-slot-keys\\nreturn redis.call('get', 'b')" 1 bar
    a> EVAL "#!lua flags=no-cluster\\nreturn 1" 0 · a> EVAL "return redis.call('mget', 'bar', 'b')" 0
    r> GET foo · r> READONLY · r> GET foo · r> SET foo 2 · r> GET bar · r> FLUSHALL
    r> EVAL_RO "return redis.call('get', 'foo')" 1 foo · r> EVAL "return redis.call('set', 'foo', 3)" 1 foo
    r> MULTI · r> GET foo · r> EXEC · r> READWRITE · r> GET foo · r> READONLY · r> RESET · r> GET foo
    a2> SUBSCRIBE news · b> PUBLISH news hello · a2< · a> SPUBLISH foo x · a3> SSUBSCRIBE foo bar
    r2> SSUBSCRIBE foo · c> SPUBLISH foo hi · r2< · a> CLUSTER GETKEYSINSLOT 5061 10 · a> CLUSTER GETKEYSINSLOT 5061 -1
    a> CLUSTER COUNTKEYSINSLOT 5061 · a> CLUSTER COUNTKEYSINSLOT 16384 · a> CLUSTER COUNTKEYSINSLOT x
  `);
}

export async function reshard(cluster: Scenario): Promise<void> {
  await cluster.play(`
    a3> SSUBSCRIBE {bar}news · a4& BLPOP {bar}queue 0 · a> EXPIRE {bar}1 1000
    a> CLUSTER SETSLOT 5061 IMPORTING <b> · b> CLUSTER SETSLOT 5061 MIGRATING <a> · r> CLUSTER SETSLOT 5061 STABLE
    a> CLUSTER SETSLOT 5061 MIGRATING <r> · a> CLUSTER SETSLOT 5061 MIGRATING x · a> CLUSTER SETSLOT 5061 NODE x
    a> CLUSTER SETSLOT 5061 STABLE x · a> CLUSTER SETSLOT -1 STABLE · a> MIGRATE <b.at> bar 0 9000
  `);
  await cluster.untilReply('a', 'INFO clients', /blocked_clients:1/);
  await cluster.play(`
    b> CLUSTER SETSLOT 5061 IMPORTING <a> · a> CLUSTER SETSLOT 5061 MIGRATING <b> · a> CLUSTER NODES · b> CLUSTER NODES
    a> GET bar · a> SET {bar}new 1 · b> SET {bar}new 1 · b> ASKING · b> SET {bar}new 1 · b> GET {bar}new
    a5> MULTI · a5> GET {bar}1 · a> MIGRATE <b.at> {bar}1 0 9000 · a5> EXEC · a> MIGRATE <b.at> {bar}1 0 9000
    a> GET {bar}1 · c> GET {bar}1 · a> MGET {bar}1 {bar}2 · a> MGET {bar}1 {bar}new · a> SPUBLISH {bar}other x
    b> ASKING · b> MGET {bar}1 {bar}2 · b> ASKING · b> MGET {bar}2 {bar}2 · b> ASKING · b> PING · b> GET {bar}1
    b> ASKING · b> MULTI · b> GET {bar}1 · b> PERSIST {bar}1 · b> EXEC · b> GET {bar}1
    a> EVAL "return redis.call('get', '{bar}1')" 1 bar · a> CLUSTER SETSLOT 5061 NODE <b>
    a> MIGRATE <b.at> bar 0 9000 COPY · a> MIGRATE <b.at> "" 0 9000 KEYS bar {bar}2 · a> CLUSTER GETKEYSINSLOT 5061 9
    a> MIGRATE <b.at> bar 1 9000 REPLACE · a> MIGRATE <b.at> bar 0 9000 REPLACE · b> CLUSTER GETKEYSINSLOT 5061 9
    b> CLUSTER SETSLOT 5061 NODE <b> · a> CLUSTER SETSLOT 5061 NODE <b> · a3< · a4< · a> GET bar · b> GET bar
  `);
  await cluster.untilReply('c r', 'GET bar', /<b.at>/);
  await cluster.untilReply('a', 'CLUSTER INFO', /current_epoch:4/);
  await cluster.play('a> CLUSTER NODES · c> CLUSTER SLOTS');
}

const EVENT =
  /(Marking node|FAIL message rec|Clear FAIL|Cluster state|Start of|Starting a f|Failover|configEpoch|Configuration c|Manual f).*/g;

/** Runs `act`, and adds to the transcript what these nodes log meanwhile. */
async function watchLogs(
  cluster: Scenario,
  names: Name[],
  lastLines: RegExp[],
  act: () => Promise<void>,
): Promise<void> {
  const starts = names.map((name) => cluster.nodes[name].log().length);
  const since = (index: number): string => cluster.nodes[names[index]].log().slice(starts[index]);
  await act();
  for (const [index, name] of names.entries()) {
    await cluster.until(`${lastLines[index]} in the log of ${name}`, () =>
      lastLines[index].test(since(index)),
    );
    // Which node counts the quorum first is chance, and so are the election's delay and the offset.
    const events = (cluster.withNames(since(index)).match(EVENT) ?? []).map((event) =>
      event
        .replace(/^(Marking node|FAIL message.* about) (<\w>).*/, 'FAIL $2')
        .replace(/\d+ (?=milli)|offset \d+/g, ''),
    );
    cluster.transcript.push(...events.map((event) => `${name} logs ${event}`));
  }
}

export async function failOver(cluster: Scenario): Promise<void> {
  const setTimeoutOn = (names: string[], ms: number): Promise<void> =>
    cluster.play(names.map((name) => `${name}> CONFIG SET cluster-node-timeout ${ms}`).join('\n'));
  await watchLogs(cluster, ['a', 'r'], [/changed: ok/, /changed: ok/], async () => {
    await cluster.play('r> CONFIG SET cluster-replica-no-failover yes');
    await cluster.nodes.c.kill();
    await setTimeoutOn(['a', 'b'], 3000);
    await cluster.untilReply('a b r', 'CLUSTER INFO', /state:fail/);
    await setTimeoutOn(['a', 'b'], 15_000);
    await cluster.play(`
      b> GET bar · r> CLUSTER FAILOVER · b> SPUBLISH bar x · b> CONFIG SET cluster-allow-reads-when-down yes
      b> GET bar · b> SET bar 2 · b> GET foo · b> EVAL "return redis.call('del', 'bar')" 1 bar
      r> CONFIG SET cluster-replica-no-failover no
    `);
  });
  await cluster.play('a> GET foo · r> GET foo');

  await cluster.nodes.c.restart();
  await cluster.untilReply('c', 'INFO replication', /master_link_status:up/);
  await cluster.untilReply(EVERYONE, 'CLUSTER NODES', /<c> <c.at> (myself,)?slave <r>/);
  await cluster.play('c2> GET foo · a> CLUSTER NODES');
}

export async function failBack(cluster: Scenario): Promise<void> {
  // With the votes of a and b, c could win before r has read its request. Without b, r's vote is needed.
  await cluster.nodes.b.kill();
  await watchLogs(cluster, ['c', 'r'], [/successful failover/, /Reconfiguring/], () =>
    cluster.play('r> SET foo 9 · c2> CLUSTER FAILOVER'),
  );
  await cluster.play('c2> GET foo · r> GET foo');
}
