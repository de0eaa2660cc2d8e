import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { LOOPBACK, UsageError } from '../serve/options';

/** That of `npm start` too. A browser keeps saved work by address, so it must stay the same from run to run. */
const USUAL_PORT = 4173;
const ANY_PORT = 0;

/** Serves the built site in `folder` on loopback, and answers with its address. */
export async function servePlayground(folder: string, chosenPort: number | undefined): Promise<string> {
  const server = createServer(sirv(folder, { etag: true, maxAge: 0 }));
  try {
    await once(server.listen(chosenPort ?? USUAL_PORT, LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (chosenPort !== undefined) throw new UsageError(`Cannot listen on port ${chosenPort} (${code}).`);
    console.log(`Port ${USUAL_PORT} is taken. Work that you saved there stays with that address.`);
    await once(server.listen(ANY_PORT, LOOPBACK), 'listening');
  }
  return `http://localhost:${(server.address() as AddressInfo).port}/`;
}
