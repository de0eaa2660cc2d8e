import { once } from 'node:events';
import { createServer, type Server as Listener, type Socket } from 'node:net';
import { Connection } from '../../src/engine/server/connection';
import type { Server } from '../../src/engine/server/server';
import { ClientSocket } from './client-socket';
import { EventLoop } from './event-loop';
import { LOOPBACK } from './options';

const BUG_REPLY =
  "-ERR Rehash hit a bug of its own and is closing this connection. See the server's log.\r\n";

export async function bind(port: number): Promise<Listener> {
  const listener = createServer({ noDelay: true }).listen(port, LOOPBACK);
  await once(listener, 'listening');
  return listener;
}

/** Puts a node on a port. An exception in the engine ends only the connection that caused it. */
export function acceptClients(
  listener: Listener,
  redis: Server,
  reportBug: (error: unknown) => void,
): EventLoop {
  const loop = new EventLoop(redis, reportBug);
  listener.on('connection', (tcp) => {
    // A reset is one more way of hanging up, and 'close' follows it.
    tcp.on('error', () => tcp.destroy());
    if (!loop.run(() => serveClient(redis, loop, tcp))) tcp.destroy();
  });
  listener.on('error', reportBug);
  listener.on('close', () => loop.stop());
  return loop;
}

function serveClient(redis: Server, loop: EventLoop, tcp: Socket): void {
  const socket = new ClientSocket(tcp, loop);
  const connection = new Connection(redis, socket);
  const hangUp = (): boolean => loop.run(() => connection.hangUp());

  tcp.on('data', (chunk) => {
    if (loop.run(() => connection.receive(chunk.toString('latin1')))) return;
    socket.write(BUG_REPLY);
    hangUp();
  });
  // A client may stop sending and still wait for its replies, as `nc` does. Hanging up sends them first.
  tcp.on('end', hangUp);
  tcp.on('close', hangUp);
}
