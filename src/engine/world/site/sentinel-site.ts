import type { Directive } from '../../server/feature';
import { type GroupPicture, sentinelPicture } from '../../sentinel/picture';
import type { SiteNode } from './node';
import { Site } from './site';

export const MASTER_NAME = 'mymaster';

export interface SentinelSiteOptions {
  seed?: number;
  /** The directives of each replica. */
  replicas?: readonly (readonly Directive[])[];
  sentinels?: number;
  quorum?: number;
  /** Settings of the master, such as `{ 'down-after-milliseconds': 1000 }`. */
  settings?: Record<string, string | number>;
  /** For the master and every replica. */
  directives?: readonly Directive[];
}

/** For tests: a master, its replicas and its Sentinels, which have all found each other. */
export class SentinelSite extends Site {
  readonly master: SiteNode;
  readonly replicas: SiteNode[];
  readonly sentinels: SiteNode[];

  constructor(options: SentinelSiteOptions = {}) {
    const { seed = 1, replicas = [[], []], sentinels = 3, quorum = 2, directives = [] } = options;
    super({ seed });
    const common: Directive[] = [['repl-diskless-sync-delay', '0'], ...directives];
    const master = (this.master = this.addNode(common));
    const target = `${master.ip} ${master.port}`;
    this.replicas = replicas.map((own) => this.addNode([...common, ['replicaof', target], ...own]));
    this.waitFor(() => this.replicas.every(({ server }) => server.role.isMasterLinkUp), 'the first sync');

    const settings = { 'down-after-milliseconds': 2000, 'failover-timeout': 10_000, ...options.settings };
    const statements = [
      `monitor ${MASTER_NAME} ${target} ${quorum}`,
      ...Object.entries(settings).map(([name, value]) => `${name} ${MASTER_NAME} ${value}`),
    ];
    const own = statements.map((statement): Directive => ['sentinel', statement]);
    this.sentinels = Array.from({ length: sentinels }, () => this.addNode(own));
    const knowsAll = (sentinel: SiteNode): boolean => {
      const { peers, ranking } = this.beliefOf(sentinel);
      const known = ranking.filter(({ runId }) => runId !== null);
      return peers.length === sentinels - 1 && known.length === replicas.length;
    };
    this.runInSteps(() => this.sentinels.every(knowsAll));
  }

  get dataNodes(): SiteNode[] {
    return [this.master, ...this.replicas];
  }

  /** Those that are running and follow nobody. */
  get masters(): SiteNode[] {
    return this.dataNodes.filter((node) => node.process !== null && !node.server.keyspace.followsMaster);
  }

  beliefOf(sentinel: SiteNode): GroupPicture {
    return sentinelPicture(sentinel.server)!.groups[0];
  }

  /** The events that this Sentinel, or else any, has announced. */
  eventsOf(sentinel?: SiteNode): string[] {
    return this.milestones
      .filter(({ source, node }) => source === 'sentinel' && node === (sentinel?.id ?? node))
      .map(({ kind }) => kind);
  }

  /** Runs until the event is next announced, and gives the Sentinel that did. */
  untilEvent(kind: string, sentinel?: SiteNode): SiteNode {
    const first = this.milestoneCount;
    const announcer = (): number | undefined =>
      this.milestones.find(
        (each) => each.index >= first && each.kind === kind && each.node === (sentinel?.id ?? each.node),
      )?.node;
    this.waitFor(() => announcer() !== undefined, kind);
    return this.nodes[announcer()!];
  }

  /** For a condition that is too dear to test after every event. Returns whether it came true. */
  runInSteps(isDone: () => boolean, patienceMs = 120_000): boolean {
    const stepMs = 250;
    for (let waitedMs = 0; waitedMs < patienceMs && !isDone(); waitedMs += stepMs) this.run(stepMs);
    return isDone();
  }
}
