import { type Bytes, upToNul } from '../base/bytes';
import { fail, SYNTAX_ERROR, wrongArity } from '../base/errors';
import { mapReply, OK, type Reply, status } from '../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../server/call';
import type { Client } from '../server/client';
import { REDIS_VERSION } from '../server/server';
import { integerArgument, keyword } from './arguments';

const PONG = status('PONG');

function ping({ argv, client }: Call): Reply {
  if (argv.length > 2) throw wrongArity('ping');
  if (client.isInSubscribedMode) return ['pong', argv.at(1) ?? ''];
  return argv.length === 2 ? argv[1] : PONG;
}

function quit({ server, client }: Call): Reply {
  server.kill(client);
  return OK;
}

/** An empty name removes the name. */
export function nameClient(client: Client, name: Bytes): void {
  if (/[^!-~]/.test(name)) fail('ERR Client names cannot contain spaces, newlines or special characters.');
  client.name = name === '' ? null : name;
}

function auth(call: Call): Reply {
  const { argv, client, server } = call;
  if (argv.length > 3) throw SYNTAX_ERROR;
  for (let position = 1; position < argv.length; position++) call.redact(position);
  if (argv.length === 2 && server.acl.defaultUser.needsNoPassword) {
    fail(
      'ERR AUTH <password> called without any password configured for the default user. ' +
        'Are you sure your configuration is correct?',
    );
  }
  server.acl.authenticate(client, argv.length === 2 ? 'default' : argv[1], argv[argv.length - 1], argv[0]);
  return OK;
}

/** Each option takes effect as it is read, even if a later one fails. */
function applyHelloOptions(call: Call): void {
  const { argv, client, server } = call;
  for (let position = 2; position < argv.length; position++) {
    const option = keyword(argv[position]);
    if (option === 'auth' && position + 2 < argv.length) {
      call.redact(++position);
      call.redact(++position);
      server.acl.authenticate(client, argv[position - 1], argv[position], argv[0]);
    } else if (option === 'setname' && position + 1 < argv.length) {
      nameClient(client, argv[++position]);
    } else {
      fail(`ERR Syntax error in HELLO option '${upToNul(argv[position])}'`);
    }
  }
}

function hello(call: Call): Reply {
  const { argv, client } = call;
  const protocol =
    argv.length === 1
      ? client.protocol
      : integerArgument(argv[1], 'ERR Protocol version is not an integer or out of range');
  if (protocol !== 2 && protocol !== 3) fail('NOPROTO unsupported protocol version');
  applyHelloOptions(call);
  if (!client.isAuthenticated) {
    fail(
      'NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO AUTH <user> <pass> ' +
        'option can be used to authenticate the client and select the RESP protocol version at the same time',
    );
  }
  client.protocol = protocol;
  const facts = { server: 'redis', version: REDIS_VERSION, proto: protocol, id: client.id };
  const role = call.keyspace.followsMaster ? 'replica' : 'master';
  const mode = call.server.cluster === null ? 'standalone' : 'cluster';
  return mapReply(Object.entries({ ...facts, mode, role, modules: [] }).flat());
}

function reset({ server, client }: Call): Reply {
  if (client.link !== null) fail('ERR can only reset normal client connections');
  for (const hook of server.hooks.clientReset) hook(client);
  client.db = server.keyspace.databases[0];
  client.protocol = 2;
  client.name = null;
  client.user = server.acl.defaultUser;
  client.isAuthenticated = client.user.isOpenToAll;
  if (client.mutedRequests === Infinity) client.mutedRequests = 0;
  return status('RESET');
}

function monitor({ server, client }: Call): Reply | typeof NO_REPLY {
  if (!client.mayBlock) fail("ERR MONITOR isn't allowed for DENY BLOCKING client");
  if (client.isMonitor || client.type === 'replica') return NO_REPLY;
  server.monitors.add(client);
  return OK;
}

export const CONNECTION_HANDLERS: Handlers = {
  auth,
  echo: ({ argv }) => argv[1],
  hello,
  monitor,
  ping,
  quit,
  reset,
};
