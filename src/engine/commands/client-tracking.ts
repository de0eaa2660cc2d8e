import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { mapReply, OK, type Reply, setReply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import type { TrackingMode } from '../server/tracking';
import { integerArgument, OptionReader } from './arguments';
import { eitherArgument } from './client';

const SWITCHES = ['bcast', 'optin', 'optout', 'noloop'];

interface Arguments {
  switches: Set<string>;
  prefixes: Bytes[];
  redirectId: number;
}

function readArguments({ argv, server }: Call): Arguments {
  const given: Arguments = { switches: new Set(), prefixes: [], redirectId: 0 };
  for (const reader = new OptionReader(argv, 3); reader.remaining > 0;) {
    const name = reader.keyword();
    if (name === 'redirect') {
      const id = reader.value();
      if (given.redirectId !== 0) fail('ERR A client can only redirect to a single other client');
      given.redirectId = integerArgument(id);
      if (!server.clients.has(given.redirectId))
        fail('ERR The client ID you want redirect to does not exist');
    } else if (name === 'prefix') {
      given.prefixes.push(reader.value());
    } else if (SWITCHES.includes(name)) {
      given.switches.add(name);
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return given;
}

function refuseSwitch(what: string): never {
  return fail(
    `ERR You can't switch ${what} before disabling tracking for this client, and then re-enabling it with a different mode.`,
  );
}

function chooseMode({ switches, prefixes }: Arguments, present: TrackingMode | undefined): TrackingMode {
  const isBroadcast = switches.has('bcast');
  const opts = (['optin', 'optout'] as const).filter((mode) => switches.has(mode));
  if (!isBroadcast && prefixes.length > 0) fail('ERR PREFIX option requires BCAST mode to be enabled');
  if (present !== undefined && isBroadcast !== (present === 'bcast')) refuseSwitch('BCAST mode on/off');
  if (opts.length === 0) return isBroadcast ? 'bcast' : 'default';
  if (isBroadcast) fail('ERR OPTIN and OPTOUT are not compatible with BCAST');
  if (opts.length > 1) fail("ERR You can't specify both OPTIN mode and OPTOUT mode");
  if (present !== undefined && present !== 'default' && present !== opts[0])
    refuseSwitch('OPTIN/OPTOUT mode');
  return opts[0];
}

/** Or one change would be reported twice. */
function checkOverlap(prefix: Bytes, others: readonly Bytes[], which: string): void {
  const other = others.find((candidate) => candidate.startsWith(prefix) || prefix.startsWith(candidate));
  if (other === undefined) return;
  fail(
    `ERR Prefix '${upToNul(prefix)}' overlaps with ${which} prefix '${upToNul(other)}'. ` +
      'Prefixes for a single client must not overlap.',
  );
}

function tracking(call: Call): Reply {
  const { argv, server, client } = call;
  const given = readArguments(call);
  if (!eitherArgument(argv[2], 'on', 'off')) {
    server.tracking.disable(client);
    return OK;
  }
  const { switches, prefixes, redirectId } = given;
  const mode = chooseMode(given, client.tracking?.mode);
  prefixes.forEach((prefix, index) => {
    checkOverlap(prefix, client.tracking?.prefixes ?? [], 'an existing');
    checkOverlap(prefix, prefixes.slice(index + 1), 'another provided');
  });
  server.tracking.enable(client, { mode, redirectId, prefixes, skipsOwnChanges: switches.has('noloop') });
  return OK;
}

function caching({ argv, client }: Call): Reply {
  const state =
    client.tracking ??
    fail(
      'ERR CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled',
    );
  const [answer, mode] = eitherArgument(argv[2], 'yes', 'no') ? ['YES', 'optin'] : ['NO', 'optout'];
  if (state.mode !== mode) {
    fail(
      `ERR CLIENT CACHING ${answer} is only valid when tracking is enabled in ${mode.toUpperCase()} mode.`,
    );
  }
  state.isCachingGiven = true;
  return OK;
}

function getredir({ client }: Call): Reply {
  return client.tracking?.redirectId ?? -1;
}

function trackinginfo(call: Call): Reply {
  const state = call.client.tracking;
  const flags = [state === null ? 'off' : 'on'];
  if (state !== null && state.mode !== 'default') {
    flags.push(state.mode);
    if (state.isCachingGiven) flags.push(state.mode === 'optin' ? 'caching-yes' : 'caching-no');
  }
  if (state?.skipsOwnChanges) flags.push('noloop');
  if (state?.isRedirectBroken) flags.push('broken_redirect');
  return mapReply(['flags', setReply(flags), 'redirect', getredir(call), 'prefixes', state?.prefixes ?? []]);
}

export const CLIENT_TRACKING_HANDLERS: Handlers = {
  'client|caching': caching,
  'client|getredir': getredir,
  'client|tracking': tracking,
  'client|trackinginfo': trackinginfo,
};
