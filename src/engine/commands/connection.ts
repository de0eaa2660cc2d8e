import { fail, wrongArity } from '../base/errors';
import { mapReply, OK, type Reply, status } from '../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../server/call';
import { REDIS_VERSION } from '../server/server';
import { integerArgument } from './arguments';

const PONG = status('PONG');

function ping({ argv }: Call): Reply {
  if (argv.length > 2) throw wrongArity('ping');
  return argv.length === 2 ? argv[1] : PONG;
}

function quit({ server, client }: Call): typeof NO_REPLY {
  client.send(OK);
  server.disconnect(client);
  return NO_REPLY;
}

function hello({ argv, client }: Call): Reply {
  if (argv.length > 1) {
    const protocol = integerArgument(argv[1], 'ERR Protocol version is not an integer or out of range');
    if (protocol !== 2 && protocol !== 3) fail('NOPROTO unsupported protocol version');
    client.protocol = protocol;
  }
  const facts = { server: 'redis', version: REDIS_VERSION, proto: client.protocol, id: client.id };
  return mapReply(Object.entries({ ...facts, mode: 'standalone', role: 'master', modules: [] }).flat());
}

export const CONNECTION_HANDLERS: Handlers = {
  ping,
  echo: ({ argv }) => argv[1],
  hello,
  quit,
};
