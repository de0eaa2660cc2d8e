import { wrongArity } from '../base/errors';
import { OK, type Reply, status } from '../protocol/reply';
import { type Call, type Handlers, NO_REPLY } from '../server/call';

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

export const CONNECTION_HANDLERS: Handlers = {
  ping,
  echo: ({ argv }) => argv[1],
  quit,
};
