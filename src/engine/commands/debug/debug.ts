import { upToNul } from '../../base/bytes';
import { fail } from '../../base/errors';
import { errorReply, OK, type Reply } from '../../protocol/reply';
import type { Call, Handler } from '../../server/call';
import { parseByteSize } from '../../server/config/option';
import { USUAL_PLAIN_NODE_THRESHOLD } from '../../structures/runtime';
import { StringValue } from '../../values/string';
import { keyword, nonNegativeArgument } from '../arguments';
import { helpReply } from '../help';
import { cannot } from '../unavailable';
import { debugProtocol } from './protocol';
import { REFUSED_SUBCOMMANDS } from './refused';
import { STRUCTURE_SUBCOMMANDS } from './structures';
import { debugSwitch, type DebugSubcommands } from './subcommand';

/** A bucket, an entry, a short key and a short value. */
const BYTES_PER_POPULATED_KEY = 96;
const LONGEST_SLEEP_SECONDS = 3600;
const HIGHEST_PLAIN_NODE_THRESHOLD = 2 ** 32 - 2 ** 20;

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

/** To a simulated host, sleeping is work like any other: it holds up every client, and cron. */
function sleep({ argv, server: { host } }: Call): Reply {
  const seconds = Math.max(parseFloat(argv[2]) || 0, 0);
  if (seconds > LONGEST_SLEEP_SECONDS) fail(cannot('sleep for more than an hour'));
  const micros = Math.floor(seconds * 1e6);
  host.work.nanos += micros * 1000;
  host.sleep?.(micros);
  return OK;
}

function log({ argv, server: { host } }: Call): Reply {
  if (host.log === undefined) fail(cannot('write to a log here'));
  host.log(`DEBUG LOG: ${upToNul(argv[2])}`);
  return OK;
}

function setPackedThreshold({ argv, server }: Call): Reply {
  const bytes = parseByteSize(argv[2]);
  if (bytes === null || bytes > HIGHEST_PLAIN_NODE_THRESHOLD) {
    fail('ERR argument must be a memory value bigger than 1 and smaller than 4gb');
  }
  server.runtime.plainNodeThreshold = Number(bytes) || USUAL_PLAIN_NODE_THRESHOLD;
  return OK;
}

function changeReplicationId({ server }: Call): Reply {
  server.role.replicationId = server.host.random.hex(40);
  server.role.ancestor = null;
  return OK;
}

const SUBCOMMANDS: DebugSubcommands = {
  populate: {
    takes: [1, 3],
    help: ['<count> [<prefix>] [<size>]', 'Creates that many string keys at once.'],
    run: populate,
  },
  sleep: { takes: [1, 1], help: ['<seconds>', 'Keeps the server busy for that long.'], run: sleep },
  protocol: { takes: [1, 1], help: ['<type>', 'Answers with a sample of a RESP3 type.'], run: debugProtocol },
  error: {
    takes: [1, 1],
    help: ['<text>', 'Answers with this error.'],
    run: ({ argv }) => errorReply(argv[2]),
  },
  log: { takes: [1, 1], help: ['<text>', "Writes to the server's log."], run: log },
  'change-repl-id': { takes: [0, 0], help: ['', 'Draws a new replication ID.'], run: changeReplicationId },
  'quicklist-packed-threshold': {
    takes: [1, 1],
    help: ['<bytes>', 'From this size on, an element of a list gets a node of its own.'],
    run: setPackedThreshold,
  },
  'pause-cron': debugSwitch('With 1, stops all periodic work.', ({ cron }, isOn) => (cron.isPaused = isOn)),
  'set-active-expire': debugSwitch(
    'With 0, a dead key is deleted only when it is looked up.',
    ({ cron }, isOn) => (cron.expiresActively = isOn),
  ),
  'set-disable-deny-scripts': debugSwitch(
    'With 1, scripts may call any command.',
    (server, isOn) => (server.allowsAnyCommandInScripts = isOn),
  ),
  ...STRUCTURE_SUBCOMMANDS,
  ...REFUSED_SUBCOMMANDS,
};

/** `more` are the subcommands of later layers. */
export function debugHandler(more: DebugSubcommands): Handler {
  const all = new Map(Object.entries({ ...SUBCOMMANDS, ...more }));
  const lines = [...all.keys()].sort().flatMap((name) => {
    const { help } = all.get(name)!;
    return help === undefined ? [] : [`${name.toUpperCase()} ${help[0]}`.trimEnd(), `    ${help[1]}`];
  });
  all.set('help', { takes: [0, 0], run: (call) => helpReply(call, lines) });

  return (call) => {
    const { argv } = call;
    const subcommand = all.get(keyword(argv[1]));
    const count = argv.length - 2;
    if (subcommand === undefined || count < subcommand.takes[0] || count > subcommand.takes[1]) {
      const shown = upToNul(argv[1].slice(0, 128));
      fail(`ERR unknown subcommand or wrong number of arguments for '${shown}'. Try DEBUG HELP.`);
    }
    return subcommand.run(call);
  };
}
