import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { globMatches } from '../base/glob';
import { pushReply } from '../protocol/reply';
import { type Call, type Handler, type Handlers, NO_REPLY } from '../server/call';
import { TARGETS } from '../server/propagation';
import { catalogHelp, subcommandSyntaxError } from './help';

type Kind = 'channels' | 'patterns' | 'shardChannels';

/** The count covers channels and patterns together, and shard channels apart. */
function confirm({ server, client, command }: Call, kind: Kind, name: Bytes | null): void {
  const shardCount = server.pubsub.shardChannels.countOf(client);
  const count = kind === 'shardChannels' ? shardCount : client.subscriptionCount - shardCount;
  client.push(pushReply([command.name, name, count]));
}

function subscribe(kind: Kind): Handler {
  return (call) => {
    const { argv, server, client } = call;
    if (kind === 'shardChannels' && !client.mayBlock)
      fail("ERR SSUBSCRIBE isn't allowed for a DENY BLOCKING client");
    for (const name of argv.slice(1)) {
      // Redis looks a shard channel up once more, for the cluster's sake, and each lookup is a rehash step.
      if (kind === 'shardChannels') server.pubsub[kind].listeners.find(name);
      server.pubsub[kind].add(client, name);
      server.runtime.probe?.noticed(client, { kind: 'subscribe', name });
      confirm(call, kind, name);
    }
    return NO_REPLY;
  };
}

function unsubscribe(kind: Kind): Handler {
  return (call) => {
    const { argv, server, client } = call;
    const names = argv.length > 1 ? argv.slice(1) : server.pubsub[kind].namesOf(client);
    if (names.length === 0) confirm(call, kind, null);
    for (const name of names) {
      server.pubsub[kind].delete(client, name);
      confirm(call, kind, name);
    }
    return NO_REPLY;
  };
}

/** Replicas have subscribers too. In a cluster they get the message over the bus instead. */
function publisher(method: 'publish' | 'publishToShard'): Handler {
  return ({ argv, server, client, db }) => {
    const [, channel, message] = argv;
    const { propagation, role, settings } = server;
    server.cluster?.relay(channel, message, method === 'publishToShard');
    if (role.writesStream && !settings['cluster-enabled']) {
      propagation.add(db.id, argv, propagation.targets & TARGETS.replicas);
    }
    const copies = server.pubsub[method](channel, message);
    server.runtime.probe?.noticed(client, { kind: 'publish', channel, message, copies });
    return copies;
  };
}

function listChannels(kind: Kind): Handler {
  return (call) => {
    const { argv, server } = call;
    if (argv.length > 3) throw subcommandSyntaxError(call);
    return server.pubsub[kind].names.filter((name) => argv.length === 2 || globMatches(argv[2], name));
  };
}

function countListeners(kind: Kind): Handler {
  return ({ argv, server }) =>
    argv.slice(2).flatMap((name) => [name, server.pubsub[kind].listeners.find(name)?.value.size ?? 0]);
}

export const PUBSUB_HANDLERS: Handlers = {
  subscribe: subscribe('channels'),
  psubscribe: subscribe('patterns'),
  ssubscribe: subscribe('shardChannels'),
  unsubscribe: unsubscribe('channels'),
  punsubscribe: unsubscribe('patterns'),
  sunsubscribe: unsubscribe('shardChannels'),
  publish: publisher('publish'),
  spublish: publisher('publishToShard'),
  'pubsub|channels': listChannels('channels'),
  'pubsub|help': catalogHelp,
  'pubsub|numpat': ({ server }) => server.pubsub.patterns.listeners.size,
  'pubsub|numsub': countListeners('channels'),
  'pubsub|shardchannels': listChannels('shardChannels'),
  'pubsub|shardnumsub': countListeners('shardChannels'),
};
