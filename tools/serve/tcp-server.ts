import { once } from 'node:events';
import { createServer, type Server as Listener, type Socket } from 'node:net';
import type { Bytes } from '../../src/engine/base/bytes';
import { Connection } from '../../src/engine/server/connection';
import type { Server } from '../../src/engine/server/server';
import { EventLoop } from './event-loop';
import { LOOPBACK } from './options';

const MEGABYTE = 2 ** 20;

/**
 * A client with this much output unread is not listened to until it catches up. The figure is high because
 * Redis never stops listening, and some clients send a whole pipeline before they read any reply.
 */
export const UNREAD_BYTES_TO_PAUSE = 64 * MEGABYTE;

/** Messages reach a subscriber unasked, so pausing does not hold them back. It is dropped instead. */
const UNREAD_BYTES_TO_DROP = 1024 * MEGABYTE;

const BUG_REPLY =
  "-ERR Rehash hit a bug of its own and is closing this connection. See the server's log.\r\n";

/** Puts a node on a loopback port. An exception in the engine ends only the connection that caused it. */
export async function listen(
  redis: Server,
  port: number,
  reportBug: (error: unknown) => void,
): Promise<Listener> {
  const listener = createServer({ noDelay: true }).listen(port, LOOPBACK);
  await once(listener, 'listening');
  const loop = new EventLoop(redis, reportBug);
  listener.on('connection', (socket) => serveClient(redis, loop, socket, reportBug));
  listener.on('error', reportBug);
  listener.on('close', () => loop.stop());
  return listener;
}

function serveClient(
  redis: Server,
  loop: EventLoop,
  socket: Socket,
  reportBug: (error: unknown) => void,
): void {
  const connection = new Connection(redis, {
    address: `${socket.remoteAddress}:${socket.remotePort}`,
    write: (bytes) => write(socket, bytes),
    end: () => socket.destroySoon(),
  });

  socket.on('data', (chunk) => {
    try {
      connection.receive(chunk.toString('latin1'));
    } catch (error) {
      reportBug(error);
      write(socket, BUG_REPLY);
      socket.pause().destroySoon();
    }
    loop.sleep();
  });
  socket.on('close', () => {
    try {
      connection.hangUp();
    } catch (error) {
      reportBug(error);
    }
    loop.sleep();
  });
  // A reset is one more way of hanging up, and 'close' follows it.
  socket.on('error', () => socket.destroy());
}

function write(socket: Socket, bytes: Bytes): void {
  if (!socket.writable || socket.write(bytes, 'latin1')) return;
  if (socket.writableLength > UNREAD_BYTES_TO_DROP) {
    socket.destroy();
  } else if (socket.writableLength > UNREAD_BYTES_TO_PAUSE && !socket.isPaused()) {
    socket.pause().once('drain', () => socket.resume());
  }
}
