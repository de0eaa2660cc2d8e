import { fail } from '../base/errors';
import { type Reply, verbatim } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { REDIS_VERSION } from '../server/server';
import { integerArgument, keyword } from './arguments';
import { cannot } from './unavailable';

function time({ server }: Call): Reply {
  const micros = server.host.nowMicros();
  return [String(Math.floor(micros / 1e6)), String(micros % 1e6)];
}

/** Versions 5 and 6 each had a picture. Redis 7.0 has none of its own. */
function lolwut({ argv }: Call): Reply {
  const version = argv.length >= 3 && keyword(argv[1]) === 'version' ? integerArgument(argv[2]) : null;
  if (version === 5 || version === 6) fail(cannot(`draw the picture of Redis ${version}`));
  return verbatim(`Redis ver. ${REDIS_VERSION}\n`);
}

export const STATUS_HANDLERS: Handlers = {
  time,
  lolwut,
  lastsave: ({ server }) => server.snapshots.savedAt,
};
