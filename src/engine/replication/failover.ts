import type { Bytes } from '../base/bytes';
import { log } from '../server/log';
import type { Server } from '../server/server';
import { announce } from './milestones';
import type { Replica } from './replica';

export interface FailoverPlan {
  /** Null takes the first replica that catches up. */
  target: { readonly ip: Bytes; readonly port: number } | null;
  /** 0 waits for ever. */
  timeoutMs: number;
  /** At the timeout it hands over all the same, and the writes that the target lacks are lost. */
  isForced: boolean;
}

interface Node {
  readonly server: Server;
  readonly offset: number;
  readonly replicas: readonly Replica[];
  follow(host: Bytes, port: number): void;
  promote(): void;
}

/** FAILOVER: a master stops writes, waits until a replica has them all, and changes places with it. */
export class Failover {
  state: 'no-failover' | 'waiting-for-sync' | 'failover-in-progress' = 'no-failover';
  private plan: FailoverPlan = { target: null, timeoutMs: 0, isForced: false };
  private endMicros = Infinity;

  constructor(private readonly node: Node) {}

  get isActive(): boolean {
    return this.state !== 'no-failover';
  }

  get isHandingOver(): boolean {
    return this.state === 'failover-in-progress';
  }

  begin(plan: FailoverPlan): void {
    const { server, offset } = this.node;
    this.plan = plan;
    this.endMicros = server.host.nowMicros() + (plan.timeoutMs || Infinity) * 1000;
    this.state = 'waiting-for-sync';
    log(server, 'notice', `FAILOVER requested to ${this.targetName}.`);
    announce(server, 'failover-started', { offset });
    server.pause.hold();
  }

  /** In each turn of the event loop. */
  check(): void {
    if (this.state !== 'waiting-for-sync') return;
    const { server, offset, replicas } = this.node;
    const { target, isForced } = this.plan;
    if (server.host.nowMicros() >= this.endMicros) {
      if (!isForced || target === null) return this.abort('Replica never caught up before timeout');
      log(server, 'notice', `FAILOVER to ${this.targetName} time out exceeded, failing over.`);
      return this.handOver(target);
    }
    const heir = replicas.find(
      (replica) => isAt(replica, target ?? replica) && replica.ackedOffset === offset,
    );
    if (heir === undefined) return;
    log(server, 'notice', `Failover target ${heir.name} is synced, failing over.`);
    this.handOver(heir);
  }

  /** The target has answered PSYNC FAILOVER. */
  answered(isAccepted: boolean): void {
    if (isAccepted) this.end();
    else this.abort('Failover target rejected psync request');
  }

  abort(reason: string): void {
    const { node } = this;
    log(node.server, 'notice', `FAILOVER to ${this.targetName} aborted: ${reason}`);
    announce(node.server, 'failover-aborted', { reason });
    if (this.isHandingOver) node.promote();
    this.end();
  }

  private get targetName(): string {
    const { target } = this.plan;
    return target === null ? 'any replica' : `${target.ip}:${target.port}`;
  }

  /** It steps down first, so that there are never two masters. */
  private handOver({ ip, port }: NonNullable<FailoverPlan['target']>): void {
    this.plan.target = { ip, port };
    this.state = 'failover-in-progress';
    this.node.follow(ip, port);
  }

  private end(): void {
    this.state = 'no-failover';
    this.node.server.pause.release();
  }
}

export function isAt(replica: Replica, { ip, port }: NonNullable<FailoverPlan['target']>): boolean {
  return replica.ip.toLowerCase() === ip.toLowerCase() && replica.port === port;
}
