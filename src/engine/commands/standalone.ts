import { fail, SYNTAX_ERROR } from '../base/errors';
import { CLUSTER_COMMANDS } from '../catalog/groups/cluster';
import { type Reply, status } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import { integerArgument, keyword } from './arguments';
import { catalogHelp } from './help';
import { cannot } from './unavailable';

// The commands of cluster, files and modules, on a node that has none of those. Each answers as a
// standalone Redis does up to the point where Redis would open a file or a connection, and there it refuses.

function refusing(error: string): Handler {
  return () => fail(error);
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
  migrate,
  'module|list': () => [],
  'module|load': refusing(cannot('load modules, which are native code')),
  'module|loadex': refusing(cannot('load modules, which are native code')),
  'module|unload': refusing('ERR Error unloading module: no such module with that name'),
  'module|help': catalogHelp,
};
