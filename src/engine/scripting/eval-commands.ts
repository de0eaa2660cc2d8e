import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { keyword } from '../commands/arguments';
import { helpReply } from '../commands/help';
import { OK, type Reply } from '../protocol/reply';
import type { Call } from '../server/call';
import { runScript } from '../server/run';
import { keyCountOf, ScriptRun } from './script-run';
import type { Scripting } from './scripting';

export type ScriptingHandlers = Readonly<Record<string, (call: Call, scripting: Scripting) => Reply>>;

const NO_SCRIPT = 'NOSCRIPT No matching script. Please use EVAL.';
const DIGEST_LENGTH = 40;

/** A script runs to its end or its budget before any other command is read, so there is never one to kill. */
export function kill(): Reply {
  return fail('NOTBUSY No scripts in execution right now.');
}

export function checkFlushMode({ argv }: Call, error: Bytes): void {
  if (argv.length > 3 || (argv.length === 3 && !['sync', 'async'].includes(keyword(argv[2])))) fail(error);
}

function evaluate(call: Call, { scripts }: Scripting): Reply {
  const subject = call.argv[1];
  const isByDigest = call.command.name.startsWith('evalsha');
  return runScript(call, () => {
    if (isByDigest && subject.length !== DIGEST_LENGTH) fail(NO_SCRIPT);
    const keyCount = keyCountOf(call);
    const script = isByDigest ? (scripts.find(subject) ?? fail(NO_SCRIPT)) : scripts.add(subject);
    return new ScriptRun(call, script, scripts.interpreter).start(keyCount, 'globals');
  });
}

function flush(call: Call, { scripts }: Scripting): Reply {
  checkFlushMode(call, 'ERR SCRIPT FLUSH only support SYNC|ASYNC option');
  scripts.flush();
  return OK;
}

function debug({ argv }: Call): Reply {
  const mode = keyword(argv[2]);
  if (mode === 'yes' || mode === 'sync') fail('ERR Rehash cannot run the Lua debugger');
  return mode === 'no' ? OK : fail('ERR Use SCRIPT DEBUG YES/SYNC/NO');
}

const HELP = [
  'DEBUG (YES|SYNC|NO)',
  '    In Redis, switches the Lua debugger on or off. Rehash has no debugger.',
  'EXISTS <sha1> [<sha1> ...]',
  '    Tells, for each digest, whether its script is cached.',
  'FLUSH [ASYNC|SYNC]',
  '    Forgets every cached script.',
  'KILL',
  '    In Redis, ends a slow script that has not written. Rehash stops one at its budget.',
  'LOAD <script>',
  '    Compiles and caches a script, and answers with its digest for EVALSHA.',
];

export const SCRIPT_COMMANDS: ScriptingHandlers = {
  eval: evaluate,
  eval_ro: evaluate,
  evalsha: evaluate,
  evalsha_ro: evaluate,
  'script|load': ({ argv }, { scripts }) => scripts.add(argv[2]).name,
  'script|exists': ({ argv }, { scripts }) => argv.slice(2).map((digest) => (scripts.find(digest) ? 1 : 0)),
  'script|flush': flush,
  'script|kill': kill,
  'script|debug': debug,
  'script|help': (call) => helpReply(call, HELP),
};
