import { type Bytes, upToNul } from '../base/bytes';
import { CommandError, fail, SYNTAX_ERROR } from '../base/errors';
import { globMatches } from '../base/glob';
import { KeyspaceStats } from '../keyspace/keyspace-state';
import { mapReply, OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { CommandStats } from '../server/command-table';
import { OPTION_NAMES, type OptionName, OPTIONS } from '../server/config/config';
import { OptionError } from '../server/config/option';
import { ServerStats } from '../server/stats';

function configGet({ argv, server }: Call): Reply {
  // By lower-case name. An exact name is answered as it was spelled.
  const found = new Map<string, Bytes>();
  for (const pattern of argv.slice(2)) {
    const isExact = !/[[*?]/.test(pattern);
    for (const [spelling, name] of OPTION_NAMES) {
      const matches = isExact
        ? spelling === pattern.toLowerCase()
        : !OPTIONS[name].hidden && globMatches(upToNul(pattern), spelling, true);
      if (matches && !found.has(spelling)) found.set(spelling, isExact ? pattern : spelling);
    }
  }
  return mapReply(
    [...found].flatMap(([spelling, shown]) => [shown, server.config.text(OPTION_NAMES.get(spelling)!)]),
  );
}

function refuse(spelling: Bytes, reason: string): never {
  return fail(`ERR CONFIG SET failed (possibly related to argument '${spelling}') - ${reason}`);
}

function redactSecrets(call: Call): void {
  for (let index = 2; index < call.argv.length; index += 2) {
    const name = OPTION_NAMES.get(call.argv[index].toLowerCase());
    if (name !== undefined && OPTIONS[name].sensitive) call.redact(index + 1);
  }
}

/** Either every value is set or none is. */
function configSet(call: Call): Reply {
  const { argv, server } = call;
  if (argv.length % 2 === 1) throw SYNTAX_ERROR;
  redactSecrets(call);
  // By lower-case spelling, as an option and its alias are not duplicates of each other.
  const changes = new Map<string, [OptionName, Bytes]>();

  for (let index = 2; index < argv.length; index += 2) {
    const spelling = argv[index];
    const name =
      OPTION_NAMES.get(spelling.toLowerCase()) ??
      fail(`ERR Unknown option or number of arguments for CONFIG SET - '${upToNul(spelling)}'`);
    if (OPTIONS[name].immutable) refuse(spelling, "can't set immutable config");
    if (OPTIONS[name].protected && server.settings['enable-protected-configs'] === 'no') {
      refuse(spelling, "can't set protected config");
    }
    if (changes.has(spelling.toLowerCase())) refuse(spelling, 'duplicate parameter');
    changes.set(spelling.toLowerCase(), [name, argv[index + 1]]);
  }

  for (const [spelling, [name, text]] of changes) {
    try {
      server.config.check(name, text);
    } catch (error) {
      if (error instanceof OptionError) refuse(spelling, error.message);
      throw error;
    }
  }
  const before = new Map([...changes.values()].map(([name]) => [name, server.config.text(name)]));
  try {
    server.config.set(new Map(changes.values()));
  } catch (error) {
    // A value can be valid and yet fail to take effect, as when the AOF cannot be opened.
    if (error instanceof CommandError) server.config.set(before);
    throw error;
  }
  return OK;
}

function resetStatistics({ server, keyspace }: Call): Reply {
  server.stats = new ServerStats();
  keyspace.stats = new KeyspaceStats();
  for (const command of server.commands.all) command.stats = new CommandStats();
  return OK;
}

function rewrite({ server: { host } }: Call): Reply {
  if (host.rewriteConfig === undefined) fail('ERR The server is running without a config file');
  host.rewriteConfig();
  return OK;
}

export const CONFIG_HANDLERS: Handlers = {
  'config|get': configGet,
  'config|set': configSet,
  'config|resetstat': resetStatistics,
  'config|rewrite': rewrite,
};
