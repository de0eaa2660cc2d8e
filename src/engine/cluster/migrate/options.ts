import type { Bytes } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import { int64Argument, integerArgument, keyword } from '../../commands/arguments';
import type { Call } from '../../server/call';

const DEFAULT_TIMEOUT_MS = 1000;
const FIRST_OPTION = 6;
const SECRET_COUNTS = new Map([
  ['auth', 1],
  ['auth2', 2],
]);

export interface MigrateOptions {
  host: Bytes;
  port: number;
  keys: readonly Bytes[];
  db: Bytes;
  /** For each wait, not for the whole command. */
  timeoutMs: number;
  keepsKeys: boolean;
  replaces: boolean;
  /** AUTH's arguments, if any. */
  credentials: readonly Bytes[];
}

export function readMigrateOptions(call: Call): MigrateOptions {
  const { argv } = call;
  const options = { keys: [argv[3]], keepsKeys: false, replaces: false, credentials: [] as Bytes[] };
  for (let index = FIRST_OPTION; index < argv.length; index++) {
    const name = keyword(argv[index]);
    if (name === 'keys') {
      if (argv[3] !== '')
        fail('ERR When using MIGRATE KEYS option, the key argument must be set to the empty string');
      options.keys = argv.slice(index + 1);
      break;
    } else if (name === 'copy') {
      options.keepsKeys = true;
    } else if (name === 'replace') {
      options.replaces = true;
    } else {
      const count = SECRET_COUNTS.get(name) ?? Infinity;
      if (index + count >= argv.length) throw SYNTAX_ERROR;
      options.credentials = argv.slice(index + 1, index + 1 + count);
      for (let left = count; left > 0; left--) call.redact(++index);
    }
  }
  const timeoutMs = integerArgument(argv[5]);
  return {
    ...options,
    host: argv[1],
    port: parseInt(argv[2], 10) || 0,
    db: String(int64Argument(argv[4])),
    timeoutMs: timeoutMs > 0 ? timeoutMs : DEFAULT_TIMEOUT_MS,
  };
}
