import type { Bytes } from '../../src/engine/base/bytes';

/** Something that speaks Redis's protocol: real Redis or our engine. The same tests drive both. */
export interface Server {
  connect(listener: WireListener): Promise<Wire>;
  /** Lets this much of the server's time pass. */
  wait(milliseconds: number): Promise<void>;
  /** Closes every connection too. */
  stop(): Promise<void>;
}

export interface Wire {
  write(bytes: Bytes): void;
  close(): void;
}

export interface WireListener {
  onData(bytes: Bytes): void;
  onClose(): void;
}

/** Runs `use` on a server and stops the server afterwards, whatever happens. */
export async function withServer<S extends Server, T>(
  starting: S | Promise<S>,
  use: (server: S) => Promise<T>,
): Promise<T> {
  const server = await starting;
  try {
    return await use(server);
  } finally {
    await server.stop();
  }
}
