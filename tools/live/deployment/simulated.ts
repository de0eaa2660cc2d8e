import { encodeReply } from '../../../src/engine/protocol/encode-reply';
import type { Reply } from '../../../src/engine/protocol/reply';
import type { Directive } from '../../../src/engine/server/feature';
import { Site } from '../../../src/engine/world/site/site';
import { readReply, type WireReply } from '../../oracle/wire-reply';
import type { Deployment, Member } from './deployment';

function onTheWire(reply: Reply): WireReply {
  return readReply(encodeReply(reply, 2), 0)!.reply;
}

export class SimulatedDeployment implements Deployment {
  private readonly site = new Site({ seed: 1 });

  startServer(directives: readonly Directive[]): Promise<Member> {
    const { site } = this;
    const node = site.addNode(directives);
    return Promise.resolve({
      ip: node.ip,
      port: node.port,
      call(...argv) {
        const client = site.connect(node);
        const reply = onTheWire(client.call(...argv));
        client.close();
        return Promise.resolve(reply);
      },
      listen() {
        const client = site.connect(node);
        client.call('PSUBSCRIBE', '*');
        const heard: string[] = [];
        client.onMessage = (message) => heard.push((message as string[]).slice(2).join(' '));
        return Promise.resolve(() => heard);
      },
      connect() {
        const client = site.connect(node);
        const arrived: Reply[] = [];
        client.onMessage = (message) => arrived.push(message);
        return Promise.resolve({
          send: (argv) => client.send(argv, (reply) => reply !== undefined && arrived.push(reply)),
          take: () => (arrived.length === 0 ? null : onTheWire(arrived.shift()!)),
        });
      },
      log: () => node.log.join('\n'),
      kill: () => Promise.resolve(node.kill()),
      restart: () => Promise.resolve(void node.restart()),
    });
  }

  startSentinel(statements: readonly string[]): Promise<Member> {
    return this.startServer(statements.map((statement) => ['sentinel', statement]));
  }

  wait(ms: number): Promise<void> {
    return Promise.resolve(void this.site.run(ms));
  }

  stop(): Promise<void> {
    return Promise.resolve();
  }
}
