import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { LOOPBACK } from '../serve/options';
import type { Server, Wire, WireListener } from './server';

interface ProcessOptions {
  readonly env?: NodeJS.ProcessEnv;
  readonly onExit?: () => void;
  /** To start a server again where it was. */
  readonly port?: number;
  /** What it logs once it listens, if that is not what redis-server logs. */
  readonly readyText?: string;
}

/** A server in a child process, reached over loopback TCP. */
export class ServerProcess implements Server {
  private constructor(
    readonly port: number,
    private readonly child: ChildProcess,
    private readonly exited: Promise<unknown>,
    /** All that it has printed so far. */
    readonly log: () => string,
  ) {}

  /** Adds `--port` with a free port, and waits until the program logs that it is ready, as Redis does. */
  static async start(
    program: string,
    args: string[],
    { env, onExit, port: givenPort, readyText = 'Ready to accept connections' }: ProcessOptions = {},
  ): Promise<ServerProcess> {
    const port = givenPort ?? (await findFreePort());
    const child = spawn(program, [...args, '--port', String(port)], { env: { ...process.env, ...env } });
    const kill = (): boolean => child.kill('SIGKILL');
    process.on('exit', kill);
    const exited = new Promise((resolve) => child.on('close', resolve)).then(() => {
      process.off('exit', kill);
      onExit?.();
    });

    let log = '';
    await new Promise<void>((resolve, reject) => {
      const readLog = (chunk: Buffer): void => {
        log += String(chunk);
        if (log.includes(readyText)) resolve();
      };
      child.stdout.on('data', readLog);
      child.stderr.on('data', readLog);
      child.on('error', reject);
      child.on('close', () => reject(new Error(`${program} ended before it was ready:\n${log}`)));
    });
    return new ServerProcess(port, child, exited, () => log);
  }

  connect(listener: WireListener): Promise<Wire> {
    return connectOverLoopback(this.port, listener);
  }

  wait(milliseconds: number): Promise<void> {
    return setTimeout(milliseconds);
  }

  /** Usually nothing is worth saving, and Redis would act on a gentler signal only at its next cron tick. */
  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    this.child.kill(signal);
    await this.exited;
  }
}

export async function connectOverLoopback(port: number, listener: WireListener): Promise<Wire> {
  const socket = connect({ host: LOOPBACK, port, noDelay: true });
  await once(socket, 'connect');
  socket.on('data', (chunk) => listener.onData(chunk.toString('latin1')));
  socket.on('close', () => listener.onClose());
  // A reset is one more way of being closed, and 'close' follows it.
  socket.on('error', () => socket.destroy());
  return { write: (bytes) => socket.write(bytes, 'latin1'), close: () => socket.destroy() };
}

export async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
