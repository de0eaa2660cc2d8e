import { splitArguments } from '../../../src/engine/protocol/split-arguments';
import { spellOnOneLine } from '../../oracle/notation';
import { findFreePort } from '../../oracle/server-process';
import { textOf, type WireReply } from '../../oracle/wire-reply';
import { type Deployment, type Line, type Member, until } from '../deployment/deployment';

/** Three masters, and a replica of the third. */
const NAMES = ['a', 'b', 'c', 'r'] as const;
export type Name = (typeof NAMES)[number];

interface Node extends Member {
  readonly id: string;
  readonly busPort: number;
}

/** Drives a real or a simulated cluster, and keeps what it answers in a form that is the same for both. */
export class Scenario {
  readonly transcript: string[] = [];
  private readonly lines = new Map<string, Line>();

  private constructor(
    private readonly deployment: Deployment,
    readonly nodes: Record<Name, Node>,
  ) {}

  static async start(deployment: Deployment): Promise<Scenario> {
    const nodes = {} as Record<Name, Node>;
    for (const name of NAMES) {
      const busPort = await findFreePort();
      const member = await deployment.startServer([
        ['cluster-enabled', 'yes'],
        ['cluster-port', String(busPort)],
        ['repl-diskless-sync-delay', '0'],
      ]);
      nodes[name] = { ...member, busPort, id: textOf(await member.call('CLUSTER', 'MYID'))! };
    }
    return new Scenario(deployment, nodes);
  }

  /**
   * Each line is `a> COMMAND`, where `a2` would be a second connection to a. After `&` in place of `>` no reply is
   * awaited, and `a<` reads one. In a command, `<a>` is a's id, `<a.at>` its IP and port, and `<a.bus>` its bus port.
   */
  async play(script: string): Promise<void> {
    for (const step of script.trim().split(/\s*[·\n]\s*/)) {
      const [, connection, mode, command] = /^(\w+)([>&<]) ?(.*)$/.exec(step)!;
      const line = await this.lineTo(connection);
      if (mode !== '<') line.send(splitArguments(this.expand(command))!);
      if (mode === '&') continue;
      let reply: WireReply | null = null;
      await this.until(step, () => (reply = line.take()) !== null);
      this.transcript.push(`${step} → ${this.spell(reply!)}`);
    }
  }

  until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
    return until(this.deployment, what, isDone);
  }

  async untilReply(names: string, command: string, pattern: RegExp): Promise<void> {
    for (const name of names.split(' ') as Name[]) {
      const ask = async (): Promise<string> =>
        this.spell(await this.nodes[name].call(...splitArguments(this.expand(command))!));
      await this.until(`${command} on ${name} to match ${pattern}`, async () => pattern.test(await ask()));
    }
  }

  /** Replaces the ids and addresses, which differ from run to run. */
  withNames(text: string): string {
    const named = Object.entries(this.nodes).reduce(
      (sofar, [name, { id, ip, port, busPort }]) =>
        sofar
          .replaceAll(id, `<${name}>`)
          .replace(new RegExp(`${ip}:${port}(@${busPort})?`, 'g'), `<${name}.at>`),
      text,
    );
    return named.replace(/"[\d.]{8,}" :\d+/g, 'address');
  }

  private spell(reply: WireReply): string {
    const text = 'text' in reply && reply.type === '$' ? this.withNames(reply.text ?? '') : '';
    if (text.includes('connected'))
      return text
        .replace(/ \d+ \d+ (\d+ )/g, ' $1')
        .split('\n')
        .sort()
        .join('\n');
    if (text.startsWith('cluster_state')) return text.replace(/cluster_stats.*\r\n/g, '');
    const spelled = this.withNames(spellOnOneLine(reply));
    if (!spelled.startsWith('[["slots"')) return spelled;
    // Shards come in the order of a dict with a random seed.
    const shards = spelled.slice(1, -1).replace(/("(?:port|ip|endpoint|replication-offset)") \S+/g, '$1');
    return shards
      .split(/ (?=\["slots")/)
      .sort()
      .join('\n');
  }

  private expand(command: string): string {
    return command.replace(/<(\w)(\.at|\.bus)?>/g, (_, name: Name, part?: string) => {
      const { id, ip, port, busPort } = this.nodes[name];
      return part === '.at' ? `${ip} ${port}` : part === '.bus' ? String(busPort) : id;
    });
  }

  private async lineTo(connection: string): Promise<Line> {
    const { lines, nodes } = this;
    if (!lines.has(connection)) lines.set(connection, await nodes[connection[0] as Name].connect());
    return lines.get(connection)!;
  }
}
