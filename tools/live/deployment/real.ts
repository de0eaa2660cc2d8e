import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from '../../oracle/client';
import { ServerProcess } from '../../oracle/server-process';
import { elementsOf, textOf } from '../../oracle/wire-reply';
import { LOOPBACK } from '../../serve/options';
import type { Deployment, Member } from './deployment';

export class RealDeployment implements Deployment {
  private readonly directory = mkdtempSync(join(tmpdir(), 'rehash-deployment-'));
  private readonly processes: ServerProcess[] = [];

  startServer(directives: readonly (readonly [string, string])[]): Promise<Member> {
    const lines = directives.map(([name, value]) => `${name} ${value}`);
    return this.start('redis-server', ['save ""', ...lines], 'Ready to accept connections');
  }

  startSentinel(statements: readonly string[]): Promise<Member> {
    const lines = statements.map((statement) => `sentinel ${statement}`);
    return this.start('redis-sentinel', lines, 'Sentinel ID is');
  }

  wait(ms: number): Promise<void> {
    return setTimeout(ms);
  }

  async stop(): Promise<void> {
    await Promise.all(this.processes.map((process) => process.stop()));
    rmSync(this.directory, { recursive: true, force: true });
  }

  private async start(program: string, lines: readonly string[], readyText: string): Promise<Member> {
    const home = join(this.directory, String(this.processes.length));
    const file = join(home, 'node.conf');
    mkdirSync(home);
    writeFileSync(file, [`bind ${LOOPBACK}`, `dir "${home}"`, ...lines, ''].join('\n'));
    const launch = async (port?: number): Promise<ServerProcess> => {
      const started = await ServerProcess.start(program, [file], { port, readyText });
      this.processes.push(started);
      return started;
    };

    let process = await launch();
    return {
      ip: LOOPBACK,
      port: process.port,
      // A connection for each call, since a Sentinel throws off the clients of a node that it reconfigures.
      async call(...argv) {
        const client = await Client.connect(process);
        return client.call(...argv).finally(() => client.close());
      },
      async listen() {
        const client = await Client.connect(process);
        await client.call('PSUBSCRIBE', '*');
        const heard: string[] = [];
        return () => {
          for (let message = client.take(); message !== null; message = client.take()) {
            heard.push(elementsOf(message).slice(2).map(textOf).join(' '));
          }
          return heard;
        };
      },
      connect: () => Client.connect(process),
      log: () => process.log(),
      kill: () => process.stop(),
      restart: async () => void (process = await launch(process.port)),
    };
  }
}
