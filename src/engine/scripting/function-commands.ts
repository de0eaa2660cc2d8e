import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { globMatches } from '../base/glob';
import { keyword } from '../commands/arguments';
import { helpReply } from '../commands/help';
import { mapReply, OK, type Reply, setReply, status } from '../protocol/reply';
import type { Call } from '../server/call';
import { runScript } from '../server/run';
import { checkFlushMode, kill, type ScriptingHandlers } from './eval-commands';
import type { Library, LibraryFunction } from './library';
import { keyCountOf, ScriptRun } from './script-run';
import type { Scripting } from './scripting';
import { SCRIPT_FLAGS } from './shebang';

const ENGINE = 'LUA';

function fcall(call: Call, { functions }: Scripting): Reply {
  return runScript(call, () => {
    const routine = functions.find(call.argv[1]) ?? fail('ERR Function not found');
    const keyCount = keyCountOf(call, 'ERR Bad number of keys provided');
    return new ScriptRun(call, routine, functions.interpreter).start(keyCount, 'parameters');
  });
}

function load(call: Call, { functions }: Scripting): Reply {
  const options = call.argv.slice(2, -1);
  const unknown = options.find((option) => keyword(option) !== 'replace');
  if (unknown !== undefined) fail(`ERR Unknown option given: ${unknown}`);
  const name = functions.load(call.argv.at(-1)!, options.length > 0);
  call.changes++;
  return name;
}

function remove(call: Call, { functions }: Scripting): Reply {
  functions.delete(call.argv[2]);
  call.changes++;
  return OK;
}

function flush(call: Call, { functions }: Scripting): Reply {
  const { argv } = call;
  if (argv.length > 3) {
    fail(`ERR unknown subcommand or wrong number of arguments for '${argv[1]}'. Try FUNCTION HELP.`);
  }
  checkFlushMode(call, 'ERR FUNCTION FLUSH only supports SYNC|ASYNC option');
  functions.flush();
  call.changes++;
  return OK;
}

function list({ argv }: Call, { functions }: Scripting): Reply {
  let withCode = false;
  let pattern: Bytes | undefined;
  for (let index = 2; index < argv.length; index++) {
    const option = keyword(argv[index]);
    if (option === 'withcode' && !withCode) withCode = true;
    else if (option === 'libraryname' && pattern === undefined) {
      pattern = argv[++index] ?? fail('ERR library name argument was not given');
    } else fail(`ERR Unknown argument ${argv[index]}`);
  }
  return functions.libraries
    .filter(({ name }) => globMatches(pattern ?? '*', name, true))
    .map((library) => describeLibrary(library, withCode));
}

function describeLibrary({ name, functions, source }: Library, withCode: boolean): Reply {
  const fields = ['library_name', name, 'engine', ENGINE, 'functions', functions.map(describeFunction)];
  return mapReply(withCode ? [...fields, 'library_code', source] : fields);
}

function describeFunction({ name, description, flags }: LibraryFunction): Reply {
  const flagsInOrder = SCRIPT_FLAGS.filter((flag) => flags.has(flag)).map(status);
  return mapReply(['name', name, 'description', description, 'flags', setReply(flagsInOrder)]);
}

function stats({ server }: Call): Reply {
  const { libraries, functions } = server.scriptingFigures;
  const counts = mapReply(['libraries_count', libraries, 'functions_count', functions]);
  return mapReply(['running_script', null, 'engines', mapReply([ENGINE, counts])]);
}

const HELP = [
  'LOAD [REPLACE] <code>',
  '    Adds a library. Its first line is "#!lua name=<library>", and it calls redis.register_function.',
  'DELETE <library>',
  '    Removes a library and its functions.',
  'LIST [LIBRARYNAME <pattern>] [WITHCODE]',
  '    Describes the libraries and their functions.',
  'STATS',
  '    Counts the libraries and functions.',
  'KILL',
  '    In Redis, ends a slow function that has not written. Rehash stops one at its budget.',
  'FLUSH [ASYNC|SYNC]',
  '    Removes every library.',
  'DUMP',
  '    Serialises all libraries for FUNCTION RESTORE.',
  'RESTORE <payload> [FLUSH|APPEND|REPLACE]',
  '    Loads dumped libraries. APPEND, the default, fails on a name that is taken, REPLACE overwrites',
  '    such a library, and FLUSH drops all present ones.',
];

export const FUNCTION_COMMANDS: ScriptingHandlers = {
  fcall,
  fcall_ro: fcall,
  'function|load': load,
  'function|delete': remove,
  'function|flush': flush,
  'function|list': list,
  'function|stats': stats,
  'function|kill': kill,
  'function|help': (call) => helpReply(call, HELP),
};
