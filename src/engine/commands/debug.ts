import { type Bytes, upToNul } from '../base/bytes';
import { fail } from '../base/errors';
import { OK, type Reply, verbatim } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { dictOf } from '../values/dict-of';
import { StringValue } from '../values/string';
import { integerArgument, keyword, nonNegativeArgument } from './arguments';
import { describeDict } from './dict-stats';

/** A bucket, an entry, a short key and a short value. */
const BYTES_PER_POPULATED_KEY = 96;

/** DEBUG is one command that reads its own subcommands. The counts are of the arguments after that word. */
export interface DebugSubcommand {
  minArguments: number;
  maxArguments: number;
  run(call: Call): Reply;
}

/** C's `atoi`, which makes 0 of anything that is not a number. */
function isSwitchedOn(argument: Bytes): boolean {
  return (parseInt(argument, 10) || 0) !== 0;
}

function populate(call: Call): Reply {
  const { argv, db, server } = call;
  const count = nonNegativeArgument(argv[2]);
  const prefix = argv.length > 3 ? upToNul(argv[3]) : 'key';
  const size = argv.length > 4 ? nonNegativeArgument(argv[4]) : 0;
  const refusal = server.checkCapacity(count * (BYTES_PER_POPULATED_KEY + prefix.length + size));
  if (refusal !== null) fail(refusal);

  db.keys.resizeFor(count);
  for (let number = 0; number < count; number++) {
    const key = `${prefix}:${number}`;
    if (db.lookup(key, 'write') !== null) continue;
    const text = `value:${number}`;
    db.add(key, new StringValue(size === 0 ? text : text.padEnd(size, '\0').slice(0, size)));
    server.signalModified(db.id, key, call.client);
  }
  return OK;
}

function htstats({ argv, keyspace }: Call): Reply {
  const db = keyspace.databases[integerArgument(argv[2])] ?? fail('ERR Out of range database');
  return verbatim(`[Dictionary HT]\n${describeDict(db.keys)}[Expires HT]\n${describeDict(db.expires)}`);
}

function htstatsKey({ argv, db }: Call): Reply {
  const value = db.lookup(argv[2], 'introspect') ?? fail('ERR no such key');
  const dict =
    dictOf(value) ?? fail('ERR The value stored at the specified key is not represented using an hash table');
  return verbatim(describeDict(dict));
}

function pauseCron({ argv, server }: Call): Reply {
  server.cron.isPaused = isSwitchedOn(argv[2]);
  return OK;
}

function setActiveExpire({ argv, server }: Call): Reply {
  server.cron.expiresActively = isSwitchedOn(argv[2]);
  return OK;
}

const SUBCOMMANDS = new Map<string, DebugSubcommand>([
  ['populate', { minArguments: 1, maxArguments: 3, run: populate }],
  ['htstats', { minArguments: 1, maxArguments: 1, run: htstats }],
  ['htstats-key', { minArguments: 1, maxArguments: 1, run: htstatsKey }],
  ['pause-cron', { minArguments: 1, maxArguments: 1, run: pauseCron }],
  ['set-active-expire', { minArguments: 1, maxArguments: 1, run: setActiveExpire }],
]);

function debug(call: Call): Reply {
  const { argv } = call;
  const subcommand = SUBCOMMANDS.get(keyword(argv[1]));
  const count = argv.length - 2;
  if (subcommand === undefined || count < subcommand.minArguments || count > subcommand.maxArguments) {
    const shown = upToNul(argv[1].slice(0, 128));
    fail(`ERR unknown subcommand or wrong number of arguments for '${shown}'. Try DEBUG HELP.`);
  }
  return subcommand.run(call);
}

export const DEBUG_HANDLERS: Handlers = { debug };
