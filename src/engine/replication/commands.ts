import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { parseInt64 } from '../base/integers';
import { integerArgument, integerInRange, keyword, OptionReader } from '../commands/arguments';
import { timeoutFromMs } from '../commands/timeout-arguments';
import { cannot } from '../commands/unavailable';
import { OK, type Reply, status } from '../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../server/call';
import { describeClient } from '../server/client-info';
import { log } from '../server/log';
import { type FailoverPlan, isAt } from './failover';
import { type Introduction, Replica } from './replica';
import { replicationOf } from './replication';

const LONGEST_HOST_NAME = 255;

function logRequest({ server, client }: Call, change: string, by = 'user'): void {
  log(server, 'notice', `${change} enabled (${by} request from '${describeClient(server, client)}')`);
}

function replicaof(call: Call): Reply {
  const { argv, server, client } = call;
  const replication = replicationOf(server);
  const { upstream } = replication;
  if (server.settings['cluster-enabled']) fail('ERR REPLICAOF not allowed in cluster mode.');
  if (replication.failover.isActive) fail('ERR REPLICAOF not allowed while failing over.');
  if (keyword(argv[1]) === 'no' && keyword(argv[2]) === 'one') {
    replication.promote();
    if (upstream !== null) logRequest(call, 'MASTER MODE');
    return OK;
  }
  if (client.type === 'replica') fail('ERR Command is not valid when client is a replica.');
  const host = upToNul(argv[1]);
  const port = integerInRange(argv[2], 0, 65535, 'ERR Invalid master port');
  if (upstream?.host.toLowerCase() === host.toLowerCase() && upstream.port === port) {
    return status('OK Already connected to specified master');
  }
  replication.follow(host, port);
  logRequest(call, `REPLICAOF ${host}:${port}`);
  return OK;
}

/** Both SYNC and PSYNC. */
function sync(call: Call): typeof NO_REPLY {
  const { argv, server, client } = call;
  const replication = replicationOf(server);
  if (client.type === 'replica') return NO_REPLY;
  if (argv.length > 3 && keyword(argv[3]) === 'failover') {
    if (replication.upstream === null) fail("ERR PSYNC FAILOVER can't be sent to a master.");
    if (keyword(argv[1]) !== replication.history.id) fail('ERR PSYNC FAILOVER replid must match my replid.');
    replication.promote();
    logRequest(call, 'MASTER MODE', 'failover');
  }
  if (replication.failover.isActive) fail("NOMASTERLINK Can't SYNC while failing over");
  if (replication.upstream?.master === null)
    fail("NOMASTERLINK Can't SYNC while not connected with my master");
  const request = argv.length === 1 ? null : { id: argv[1], offset: integerArgument(argv[2]) };
  if (client.peer.write === undefined)
    fail(cannot('make a replica of a console. Send REPLICAOF to another node'));
  replication.activate();
  replication.downstream.accept(client, request);
  return NO_REPLY;
}

function introduce(introduction: Introduction, option: Bytes, value: Bytes): void {
  switch (keyword(option)) {
    case 'listening-port':
      introduction.port = integerArgument(value);
      return;
    case 'ip-address':
      if (value.length > LONGEST_HOST_NAME) {
        fail(`ERR REPLCONF ip-address provided by replica instance is too long: ${value.length} bytes`);
      }
      introduction.ip = value;
      return;
    case 'capa':
      introduction.readsEndMark ||= keyword(value) === 'eof';
      introduction.knowsTwoIds ||= keyword(value) === 'psync2';
      return;
    case 'rdb-only':
      introduction.wantsSnapshotOnly = integerInRange(value, 0, 1) === 1;
      return;
    case 'rdb-filter-only':
      return fail(cannot('send a part of a snapshot'));
    default:
      fail(`ERR Unrecognized REPLCONF option: ${upToNul(option)}`);
  }
}

/** ACK and GETACK are never answered. */
function replconf({ argv, server, client }: Call): Reply | typeof NO_REPLY {
  if (argv.length % 2 === 0) throw SYNTAX_ERROR;
  const { downstream, upstream } = replicationOf(server);
  for (let index = 1; index < argv.length; index += 2) {
    const option = keyword(argv[index]);
    if (option === 'ack') {
      const offset = parseInt64(argv[index + 1]);
      if (client.link instanceof Replica && offset !== null)
        downstream.acknowledge(client.link, Number(offset));
      return NO_REPLY;
    }
    if (option === 'getack') {
      upstream?.master?.acknowledge();
      return NO_REPLY;
    }
    introduce(downstream.introductionOf(client), argv[index], argv[index + 1]);
  }
  return OK;
}

function wait(call: Call): Reply | typeof NO_REPLY {
  const replication = replicationOf(call.server);
  if (replication.upstream !== null) {
    fail(
      'ERR WAIT cannot be used with replica instances. Please also note that since Redis 4.0 if a replica is ' +
        'configured to be writable (which is not the default) writes to replicas are just local and are not ' +
        'propagated.',
    );
  }
  return replication.waiters.wait(call, integerArgument(call.argv[1]), timeoutFromMs(call.argv[2]));
}

function role({ server }: Call): Reply {
  const { upstream, offset, replicas } = replicationOf(server);
  if (upstream !== null) {
    return ['slave', upstream.host, upstream.port, upstream.state, upstream.master === null ? -1 : offset];
  }
  const online = replicas.filter(({ phase }) => phase === 'online');
  return [
    'master',
    offset,
    online.map(({ ip, port, ackedOffset }) => [ip, String(port), String(ackedOffset)]),
  ];
}

function readPlan(argv: readonly Bytes[]): FailoverPlan {
  const plan: FailoverPlan = { target: null, timeoutMs: 0, isForced: false };
  const unused = new Set(['timeout', 'to', 'force']);
  for (const reader = new OptionReader(argv, 1); reader.remaining > 0;) {
    const option = reader.keyword();
    if (!unused.delete(option)) throw SYNTAX_ERROR;
    if (option === 'force') plan.isForced = true;
    else if (option === 'to') plan.target = { ip: reader.value(), port: integerArgument(reader.value()) };
    else if ((plan.timeoutMs = integerArgument(reader.value())) <= 0) {
      fail('ERR FAILOVER timeout must be greater than 0');
    }
  }
  return plan;
}

function failover({ argv, server }: Call): Reply {
  const { failover, upstream, replicas } = replicationOf(server);
  if (server.settings['cluster-enabled']) {
    fail('ERR FAILOVER not allowed in cluster mode. Use CLUSTER FAILOVER command instead.');
  }
  if (argv.length === 2 && keyword(argv[1]) === 'abort') {
    if (!failover.isActive) fail('ERR No failover in progress.');
    failover.abort('Failover manually aborted');
    return OK;
  }
  const plan = readPlan(argv);
  const { target } = plan;
  if (failover.isActive) fail('ERR FAILOVER already in progress.');
  if (upstream !== null) fail('ERR FAILOVER is not valid when server is a replica.');
  if (replicas.length === 0) fail('ERR FAILOVER requires connected replicas.');
  if (plan.isForced && (plan.timeoutMs === 0 || target === null)) {
    fail('ERR FAILOVER with force option requires both a timeout and target HOST and IP.');
  }
  if (target !== null) {
    const heir = replicas.find((replica) => isAt(replica, target));
    if (heir === undefined) fail('ERR FAILOVER target HOST and PORT is not a replica.');
    if (heir.phase !== 'online') fail('ERR FAILOVER target replica is not online.');
  }
  failover.begin(plan);
  return OK;
}

export const REPLICATION_HANDLERS: Handlers = {
  failover,
  psync: sync,
  replconf,
  replicaof,
  role,
  slaveof: replicaof,
  sync,
  wait,
};
