import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { globMatches } from '../base/glob';
import { mapReply, OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { OPTION_NAMES, type OptionName, OPTIONS } from '../server/config/config';
import { OptionError } from '../server/config/option';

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

/** Either every value is set or none is. */
function configSet({ argv, server }: Call): Reply {
  if (argv.length % 2 === 1) throw SYNTAX_ERROR;
  const changes = new Map<OptionName, Bytes>();
  const spellings = new Map<OptionName, string>();

  for (let index = 2; index < argv.length; index += 2) {
    const spelling = argv[index];
    const name =
      OPTION_NAMES.get(spelling.toLowerCase()) ??
      fail(`ERR Unknown option or number of arguments for CONFIG SET - '${upToNul(spelling)}'`);
    if (OPTIONS[name].immutable) refuse(spelling, "can't set immutable config");
    if (OPTIONS[name].protected && server.settings['enable-protected-configs'] === 'no') {
      refuse(spelling, "can't set protected config");
    }
    if (changes.has(name)) refuse(spelling, 'duplicate parameter');
    changes.set(name, argv[index + 1]);
    spellings.set(name, spelling.toLowerCase());
  }

  for (const [name, text] of changes) {
    try {
      server.config.check(name, text);
    } catch (error) {
      if (error instanceof OptionError) refuse(spellings.get(name)!, error.message);
      throw error;
    }
  }
  server.config.set(changes);
  return OK;
}

export const CONFIG_HANDLERS: Handlers = {
  'config|get': configGet,
  'config|set': configSet,
};
