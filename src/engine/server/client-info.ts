import type { Bytes } from '../base/bytes';
import { POINTER_BYTES } from '../base/memory';
import { encodeReply } from '../protocol/encode-reply';
import type { Client } from './client';
import type { Server } from './server';

/** What Redis allocates for a busy client. It shrinks an idle one's buffers, which is not modelled. */
const CLIENT_BYTES = 768;
const QUERY_BUFFER_BYTES = 20_480;
const QUERY_BUFFER_OVERHEAD = 6;
export const REPLY_BUFFER_BYTES = 16_384;

function argumentBytes(argv: readonly Bytes[]): number {
  return argv.reduce((sum, argument) => sum + argument.length, 0);
}

/** The arguments and the array that points to them. */
export function requestBytes(argv: readonly Bytes[]): number {
  return argumentBytes(argv) + argv.length * POINTER_BYTES;
}

/** The output that limits apply to: all that a replica has yet to get, or what overflows a reply buffer. */
export function outputListBytes({ link, peer }: Client): number {
  return link?.outputBytes ?? Math.max((peer.unsentBytes ?? 0) - REPLY_BUFFER_BYTES, 0);
}

function flagsOf({ blocking }: Server, client: Client): string {
  const flags = {
    O: client.isMonitor,
    S: client.type === 'replica',
    M: client.type === 'master',
    P: client.subscriptionCount > 0,
    x: client.transaction,
    b: client.blocked ?? blocking.postponed.has(client),
    t: client.tracking,
    R: client.tracking?.isRedirectBroken,
    B: client.tracking?.mode === 'bcast',
    d: client.sawWatchedChange,
    r: client.readsFromReplica,
    e: client.isExemptFromEviction,
  };
  const raised = Object.entries(flags).filter(([, isSet]) => isSet);
  return raised.map(([letter]) => letter).join('') || 'N';
}

/** One line of CLIENT LIST. */
export function describeClient(server: Server, client: Client): Bytes {
  const { peer, transaction } = client;
  const secondsSince = (ms: number): number => Math.floor(server.keyspace.now / 1000) - Math.floor(ms / 1000);
  const request = client.request ?? [];
  // A request stays in the query buffer while it runs.
  const runningBytes = client === server.currentClient ? encodeReply(request, 2).length : 0;
  const queryBytes = runningBytes + (peer.unparsedBytes ?? 0);
  const queryCapacity = Math.max(queryBytes, QUERY_BUFFER_BYTES - QUERY_BUFFER_OVERHEAD);
  const queuedBytes = transaction?.queue.reduce((sum, { argv }) => sum + requestBytes(argv), 0) ?? 0;
  const unsentBytes = client.link?.outputBytes ?? peer.unsentBytes ?? 0;
  const overflowBytes = outputListBytes(client);
  const bufferBytes = queryCapacity + QUERY_BUFFER_OVERHEAD + REPLY_BUFFER_BYTES + overflowBytes;

  const fields = {
    id: client.id,
    addr: peer.address,
    laddr: server.localAddress,
    fd: client.descriptor,
    name: client.name ?? '',
    age: secondsSince(client.connectedAt),
    idle: secondsSince(client.lastActiveAt),
    flags: flagsOf(server, client),
    db: client.db.id,
    sub: server.pubsub.channels.countOf(client),
    psub: server.pubsub.patterns.countOf(client),
    ssub: server.pubsub.shardChannels.countOf(client),
    multi: transaction?.queue.length ?? -1,
    qbuf: queryBytes,
    'qbuf-free': queryCapacity - queryBytes,
    'argv-mem': argumentBytes(request),
    'multi-mem': queuedBytes,
    rbs: REPLY_BUFFER_BYTES,
    rbp: REPLY_BUFFER_BYTES,
    obl: unsentBytes - overflowBytes,
    oll: Math.ceil(overflowBytes / REPLY_BUFFER_BYTES),
    omem: overflowBytes,
    'tot-mem': CLIENT_BYTES + bufferBytes + requestBytes(request) + queuedBytes,
    events: overflowBytes > 0 ? 'rw' : 'r',
    cmd: client.lastCommand?.name ?? 'NULL',
    user: client.isObeyed ? '(superuser)' : client.user.name,
    redir: client.tracking?.redirectId ?? -1,
    resp: client.protocol,
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');
}
