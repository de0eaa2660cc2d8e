import type { Bytes } from '../base/bytes';
import type { Reply } from '../protocol/reply';
import type { Address } from './address';
import { Channel } from './channel';
import type { DataNode, Instance } from './instance';

export const HELLO_CHANNEL = '__sentinel__:hello';

/** Sends on the command link, if there is one. Returns whether there was. */
export function send(instance: Instance, argv: readonly Bytes[], onReply?: (reply: Reply) => void): boolean {
  instance.commandLink?.send(renamed(instance, argv), onReply);
  return instance.commandLink !== null;
}

export function openCommandLink(instance: Instance): void {
  instance.commandLink = open(instance, 'cmd', () => (instance.commandLink = null));
}

/** A subscribed connection can send no other command, so hello messages need a second one. */
export function openHelloLink(node: DataNode, onMessage: (message: Reply) => void): void {
  node.helloLink = open(node, 'pubsub', () => (node.helloLink = null));
  node.helloLink?.subscribe(renamed(node, ['SUBSCRIBE', HELLO_CHANNEL]), onMessage);
}

/** A connection into a partition looks open for ever. One that has gone quiet is replaced. */
export function dropQuietLinks(instance: Instance): void {
  const { sentinel, downAfterMs } = instance.group;
  const { now, timings } = sentinel;
  const isOld = (link: Channel | null): link is Channel =>
    link !== null && now - link.dialledAt > timings['min-link-reconnect-period'];

  const quietMs = now - Math.max(instance.unansweredSince ?? now, instance.lastReplyAt);
  if (isOld(instance.commandLink) && quietMs > downAfterMs / 2) instance.commandLink.close();

  // It hears its own hello messages at least.
  const helloLink = instance.role === 'sentinel' ? null : instance.helloLink;
  if (isOld(helloLink) && now - helloLink.lastHeardAt > 3 * timings['publish-period']) helloLink.close();
}

/**
 * Makes a node a replica of `master`, or a master if that is null. Its clients are thrown off, so that they ask
 * a Sentinel again. The replies are ignored: only a later INFO counts as proof.
 */
export function sendReplicaOf(node: DataNode, master: Address | null): boolean {
  const transaction = [
    ['MULTI'],
    ['SLAVEOF', ...(master === null ? ['NO', 'ONE'] : [master.ip, String(master.port)])],
    ['CONFIG', 'REWRITE'],
    ['CLIENT', 'KILL', 'TYPE', 'normal'],
    ['CLIENT', 'KILL', 'TYPE', 'pubsub'],
    ['EXEC'],
  ];
  return transaction.every((argv) => send(node, argv));
}

function open(instance: Instance, purpose: 'cmd' | 'pubsub', onClosed: () => void): Channel | null {
  const { sentinel } = instance.group;
  const { network } = sentinel.server.host;
  if (network === undefined) return null;
  const channel = new Channel(network, instance.address, () => sentinel.now, onClosed);
  const [user, password] = credentialsFor(instance);
  if (password) channel.send(renamed(instance, ['AUTH', ...(user ? [user] : []), password]));
  channel.send(renamed(instance, ['CLIENT', 'SETNAME', `sentinel-${sentinel.id.slice(0, 8)}-${purpose}`]));
  return channel;
}

/** Unless told otherwise, Sentinels expect each other to have the same password. */
function credentialsFor({ role, group }: Instance): [user: Bytes | null, password: Bytes | null] {
  if (role !== 'sentinel') return [group.authUser, group.authPass];
  const { options, server } = group.sentinel;
  if (options['sentinel-pass'] === '') return [null, server.settings.requirepass];
  return [options['sentinel-user'], options['sentinel-pass']];
}

function renamed({ group }: Instance, argv: readonly Bytes[]): readonly Bytes[] {
  const name = group.renamedCommands.get(argv[0].toLowerCase());
  return name === undefined ? argv : [name, ...argv.slice(1)];
}
