import { splitArguments } from '../../../src/engine/protocol/split-arguments';
import { textOf, type WireReply } from '../../oracle/wire-reply';
import { type Deployment, type Member, until } from '../deployment/deployment';

/** The timers are quicker than usual, but for those that a slow machine could set off. */
const TIMERS = 'info-period 1000 publish-period 500 tilt-trigger 600000 election-timeout 600000';

type Name = 'master' | 'best' | 'other' | 'leader' | 'voter' | 'witness';

/**
 * A master, two replicas and three Sentinels, arranged so that a failover can go only one way. Just one Sentinel
 * has a quorum that can be reached, so no vote can split, and each stage waits for the one before it.
 */
export class Scenario {
  private constructor(
    private readonly deployment: Deployment,
    readonly members: Readonly<Record<Name, Member>>,
    private readonly names: ReadonlyMap<string, string>,
  ) {}

  static async start(deployment: Deployment): Promise<Scenario> {
    const master = await deployment.startServer([['repl-diskless-sync-delay', '0']]);
    const target = `${master.ip} ${master.port}`;
    const replica = (priority: number): Promise<Member> =>
      deployment.startServer([
        ['repl-diskless-sync-delay', '0'],
        ['replicaof', target],
        ['replica-priority', String(priority)],
      ]);
    const sentinel = (quorum: number): Promise<Member> =>
      deployment.startSentinel([`monitor m ${target} ${quorum}`, 'down-after-milliseconds m 600000']);
    const replicas = { best: await replica(10), other: await replica(100) };
    const sentinels = { leader: await sentinel(3), voter: await sentinel(4), witness: await sentinel(4) };
    const members = { master, ...replicas, ...sentinels };

    const names = new Map<string, string>();
    for (const [name, member] of Object.entries(members)) {
      for (const separator of [' ', ':']) names.set(`${member.ip}${separator}${member.port}`, `<${name}>`);
      if (name in sentinels) names.set(textOf(await member.call('SENTINEL', 'MYID'))!, `<${name}'s id>`);
    }
    const scenario = new Scenario(deployment, members, names);
    for (const name of ['leader', 'voter', 'witness'] as const)
      await scenario.ask(name, `SENTINEL DEBUG ${TIMERS}`);
    for (const name of ['leader', 'voter', 'witness'] as const) {
      await scenario.untilReply(name, 'INFO sentinel', /slaves=2,sentinels=3/);
      await scenario.untilReply(name, 'SENTINEL REPLICAS m', /("ok".*){2}/);
    }
    return scenario;
  }

  ask(name: Name, line: string): Promise<WireReply> {
    return this.members[name].call(...splitArguments(line)!);
  }

  /** Replaces the addresses and ids, which differ from run to run. */
  withNames(text: string): string {
    return [...this.names].reduce((named, [spelling, name]) => named.replaceAll(spelling, name), text);
  }

  until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
    return until(this.deployment, what, isDone);
  }

  untilReply(name: Name, line: string, pattern: RegExp): Promise<void> {
    return this.until(`${line} on the ${name} to match ${pattern}`, async () =>
      pattern.test(JSON.stringify(await this.ask(name, line))),
    );
  }
}
