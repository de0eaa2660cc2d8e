import { upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { CLUSTER_COMMANDS } from '../catalog/groups/cluster';
import { OK, type Reply, status } from '../protocol/reply';
import { type Call, type Handler, type Handlers, NO_REPLY } from '../server/call';
import { integerArgument, integerInRange, keyword, OptionReader } from './arguments';
import { catalogHelp } from './help';
import { timeoutFromMs } from './timeout-arguments';
import { cannot } from './unavailable';

// The commands of cluster, replication, files and modules, on a node that has none of those. Each answers as a
// standalone Redis does up to the point where Redis would open a file or a connection, and there it refuses.

const CANNOT_REPLICATE = cannot('replicate');
const REPLICA_FACTS = ['listening-port', 'ip-address', 'capa', 'rdb-only', 'rdb-filter-only'];

function refusing(error: string): Handler {
  return () => fail(error);
}

/** No replica will ever answer, so it lasts until its timeout. */
function wait(call: Call): Reply | typeof NO_REPLY {
  const replicas = integerArgument(call.argv[1]);
  const timeoutMs = timeoutFromMs(call.argv[2]);
  if (replicas <= 0 || !call.client.mayBlock) return 0;
  return call.server.blocking.block(call, {
    keys: [],
    type: null,
    timeoutMs,
    serve: () => NO_REPLY,
    timeoutReply: () => 0,
  });
}

function replicaof({ argv }: Call): Reply {
  if (keyword(argv[1]) === 'no' && keyword(argv[2]) === 'one') return OK;
  integerInRange(argv[2], 0, 65535, 'ERR Invalid master port');
  return fail(CANNOT_REPLICATE);
}

function psync({ argv }: Call): Reply {
  if (argv.length > 3 && keyword(argv[3]) === 'failover')
    fail("ERR PSYNC FAILOVER can't be sent to a master.");
  integerArgument(argv[2]);
  return fail(CANNOT_REPLICATE);
}

function replconf({ argv }: Call): Reply | typeof NO_REPLY {
  if (argv.length % 2 === 0) throw SYNTAX_ERROR;
  if (argv.length === 1) return OK;
  const option = keyword(argv[1]);
  // Acknowledgements are never answered.
  if (option === 'ack' || option === 'getack') return NO_REPLY;
  return fail(
    REPLICA_FACTS.includes(option)
      ? CANNOT_REPLICATE
      : `ERR Unrecognized REPLCONF option: ${upToNul(argv[1])}`,
  );
}

function failover({ argv }: Call): Reply {
  if (argv.length === 2 && keyword(argv[1]) === 'abort') fail('ERR No failover in progress.');
  const unused = new Set(['timeout', 'to', 'force']);
  const reader = new OptionReader(argv, 1);
  while (reader.remaining > 0) {
    const option = reader.keyword();
    if (!unused.delete(option)) throw SYNTAX_ERROR;
    if (option === 'to') {
      reader.value();
      integerArgument(reader.value());
    } else if (option === 'timeout' && integerArgument(reader.value()) <= 0) {
      fail('ERR FAILOVER timeout must be greater than 0');
    }
  }
  return fail('ERR FAILOVER requires connected replicas.');
}

function migrate(call: Call): Reply {
  const { argv, db } = call;
  let keys = [argv[3]];
  for (let index = 6; index < argv.length; index++) {
    const option = keyword(argv[index]);
    if (option === 'keys') {
      if (argv[3] !== '')
        fail('ERR When using MIGRATE KEYS option, the key argument must be set to the empty string');
      keys = argv.slice(index + 1);
      break;
    }
    const secrets = option === 'auth' ? 1 : option === 'auth2' ? 2 : 0;
    if (secrets === 0 ? option !== 'copy' && option !== 'replace' : index + secrets >= argv.length)
      throw SYNTAX_ERROR;
    for (let left = secrets; left > 0; left--) call.redact(++index);
  }
  integerArgument(argv[5]);
  integerArgument(argv[4]);
  const found = keys.filter((key) => db.lookup(key, 'read') !== null);
  return found.length === 0 ? status('NOKEY') : fail(cannot('connect to another server'));
}

export const STANDALONE_HANDLERS: Handlers = {
  ...Object.fromEntries(
    CLUSTER_COMMANDS.filter(({ name }) => name !== 'cluster').map(({ name }) => [
      name,
      refusing('ERR This instance has cluster support disabled'),
    ]),
  ),
  wait,
  replicaof,
  slaveof: replicaof,
  sync: refusing(CANNOT_REPLICATE),
  psync,
  replconf,
  failover,
  migrate,
  'module|list': () => [],
  'module|load': refusing(cannot('load modules, which are native code')),
  'module|loadex': refusing(cannot('load modules, which are native code')),
  'module|unload': refusing('ERR Error unloading module: no such module with that name'),
  'module|help': catalogHelp,
};
