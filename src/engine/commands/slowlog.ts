import { INT64_MAX } from '../base/integers';
import { OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { integerInRange } from './arguments';
import { catalogHelp, subcommandSyntaxError } from './help';

function get(call: Call): Reply {
  const { argv, server } = call;
  if (argv.length > 3) throw subcommandSyntaxError(call);
  const count = integerInRange(
    argv[2] ?? '10',
    -1,
    INT64_MAX,
    'ERR count should be greater than or equal to -1',
  );
  return server.slowLog.entries
    .toReversed()
    .slice(0, count === -1 ? undefined : count)
    .map((entry) => [entry.id, entry.unixSeconds, entry.micros, entry.argv, entry.address, entry.clientName]);
}

function reset({ server }: Call): Reply {
  server.slowLog.entries.length = 0;
  return OK;
}

export const SLOWLOG_HANDLERS: Handlers = {
  'slowlog|get': get,
  'slowlog|len': ({ server }) => server.slowLog.entries.length,
  'slowlog|reset': reset,
  'slowlog|help': catalogHelp,
};
