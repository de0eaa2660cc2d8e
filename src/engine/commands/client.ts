import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR } from '../base/errors';
import { INT64_MAX } from '../base/integers';
import { OK, type Reply, verbatim } from '../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../server/call';
import { type Client, CLIENT_TYPES, type ClientType } from '../server/client';
import { describeClient } from '../server/client-info';
import type { Server } from '../server/server';
import { integerArgument, integerInRange, keyword, OptionReader } from './arguments';
import { nameClient } from './connection';
import { catalogHelp, subcommandSyntaxError } from './help';
import { timeoutFromMs } from './timeout-arguments';

type Filter = (client: Client) => boolean;

/** Whether the argument is the first of two words. Anything but these two is a syntax error. */
export function eitherArgument(argument: Bytes, yes: string, no: string): boolean {
  const word = keyword(argument);
  if (word !== yes && word !== no) throw SYNTAX_ERROR;
  return word === yes;
}

function typeArgument(argument: Bytes): ClientType {
  return CLIENT_TYPES.get(keyword(argument)) ?? fail(`ERR Unknown client type '${upToNul(argument)}'`);
}

function listing(server: Server, clients: readonly Client[]): Reply {
  return verbatim(clients.map((client) => `${describeClient(server, client)}\n`).join(''));
}

function list({ argv, server }: Call): Reply {
  let clients = [...server.clients.values()];
  if (argv.length === 4 && keyword(argv[2]) === 'type') {
    const type = typeArgument(argv[3]);
    clients = clients.filter((client) => client.type === type);
  } else if (argv.length > 3 && keyword(argv[2]) === 'id') {
    clients = argv
      .slice(3)
      .flatMap((id) => server.clients.get(integerArgument(id, 'ERR Invalid client ID')) ?? []);
  } else if (argv.length > 2) {
    throw SYNTAX_ERROR;
  }
  return listing(server, clients);
}

function killFilter({ server, client: caller }: Call, name: string, value: Bytes): Filter {
  switch (name) {
    case 'id': {
      const id = integerInRange(value, 1, INT64_MAX, 'ERR client-id should be greater than 0');
      return (client) => client.id === id;
    }
    case 'type': {
      const type = typeArgument(value);
      return (client) => client.type === type;
    }
    case 'addr':
      return (client) => client.peer.address === value;
    case 'laddr':
      return () => server.localAddress === value;
    case 'user': {
      const user = server.acl.users.get(value) ?? fail(`ERR No such user '${upToNul(value)}'`);
      return (client) => client.user === user;
    }
    case 'skipme':
      return eitherArgument(value, 'yes', 'no') ? (client) => client !== caller : () => true;
    default:
      throw SYNTAX_ERROR;
  }
}

function killMatching(server: Server, filters: readonly Filter[]): number {
  const victims = [...server.clients.values()].filter((client) =>
    filters.every((matches) => matches(client)),
  );
  for (const victim of victims) server.kill(victim);
  return victims.length;
}

function kill(call: Call): Reply {
  const { argv, server } = call;
  if (argv.length === 3) {
    return killMatching(server, [killFilter(call, 'addr', argv[2])]) > 0 ? OK : fail('ERR No such client');
  }
  // A filter that is given again replaces the earlier one.
  const filters = new Map([['skipme', killFilter(call, 'skipme', 'yes')]]);
  for (const reader = new OptionReader(argv, 2); reader.remaining > 0;) {
    const name = reader.keyword();
    filters.set(name, killFilter(call, name, reader.value()));
  }
  return killMatching(server, [...filters.values()]);
}

function reply({ argv, client }: Call): Reply | typeof NO_REPLY {
  if (keyword(argv[2]) === 'skip') {
    // This request and the next.
    client.mutedRequests = Math.max(client.mutedRequests, 2);
    return NO_REPLY;
  }
  const isOn = eitherArgument(argv[2], 'on', 'off');
  client.mutedRequests = isOn ? 0 : Infinity;
  return isOn ? OK : NO_REPLY;
}

function unblock(call: Call): Reply {
  const { argv, server } = call;
  if (argv.length > 4) throw subcommandSyntaxError(call);
  const reason = keyword(argv.at(3) ?? 'timeout');
  if (reason !== 'timeout' && reason !== 'error')
    fail('ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR');
  const target = server.clients.get(integerArgument(argv[2]));
  if (!target?.blocked) return 0;

  // Redis counts the command as failed either way.
  target.blocked.call.command.stats.failed++;
  if (reason === 'timeout') server.blocking.timeOut(target);
  else server.blocking.unblock(target, server.countedError('UNBLOCKED client unblocked via CLIENT UNBLOCK'));
  return 1;
}

function pause(call: Call): Reply {
  const { argv, server } = call;
  if (argv.length > 4) throw subcommandSyntaxError(call);
  const mode = keyword(argv.at(3) ?? 'all');
  if (mode !== 'write' && mode !== 'all') fail('ERR CLIENT PAUSE mode must be WRITE or ALL');
  server.pause.begin(mode, timeoutFromMs(argv[2]));
  return OK;
}

function unpause({ server }: Call): Reply {
  server.pause.end();
  return OK;
}

function setname({ argv, client }: Call): Reply {
  nameClient(client, argv[2]);
  return OK;
}

function noEvict({ argv, client }: Call): Reply {
  client.isExemptFromEviction = eitherArgument(argv[2], 'on', 'off');
  return OK;
}

export const CLIENT_HANDLERS: Handlers = {
  'client|getname': ({ client }) => client.name,
  'client|help': catalogHelp,
  'client|id': ({ client }) => client.id,
  'client|info': ({ server, client }) => listing(server, [client]),
  'client|kill': kill,
  'client|list': list,
  'client|no-evict': noEvict,
  'client|pause': pause,
  'client|reply': reply,
  'client|setname': setname,
  'client|unblock': unblock,
  'client|unpause': unpause,
};
