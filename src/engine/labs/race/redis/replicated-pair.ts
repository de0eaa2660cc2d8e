import type { Reply } from '../../../protocol/reply';
import { replicationOf } from '../../../replication/replication';
import type { SiteNode } from '../../../world/site/node';
import { Site } from '../../../world/site/site';
import type { Scripts } from '../scripts';
import { commandsIn, keysOf, type NodeContents, type RedisEvent, type Rig } from './rig';

/** Messages take real time here, which the lab does not count. So times to live are rounded up to this. */
const TTL_STEP_MS = 1000;
/** Enough of a write to tell it from others, without the absolute time at its end. */
const WORDS_SHOWN = 3;

/** A primary and its replica with real replication, whose link carries nothing until the scheduler says so. */
export class ReplicatedPair implements Rig {
  private readonly site = new Site({ seed: 1, capacityBytes: 16 * 2 ** 20 });
  private readonly primary = this.site.addNode([
    ['repl-diskless-sync-delay', '0'],
    ['save', ''],
  ]);
  private readonly replica = this.site.addNode();
  private split: 'failover' | 'partition' | null = null;
  private unreplicated: string[] = [];

  constructor(
    private readonly scripts: Scripts,
    /** The client on the old primary's side of a partition. */
    private readonly loyalClient: string,
  ) {
    this.primary.server.hooks.propagate.push((_db, argv) => {
      if (this.split === null) this.unreplicated.push(argv.slice(0, WORDS_SHOWN).join(' '));
    });
    this.reset();
  }

  reset(): void {
    const { primary, replica } = this;
    this.split = null;
    primary.must('FLUSHALL');
    replica.must('REPLICAOF', primary.ip, String(primary.port));
    this.connected(() => null);
  }

  apply(event: RedisEvent): Reply {
    switch (event.kind) {
      case 'request': {
        const node = this.nodeFor(event.client);
        const send = (): Reply => commandsIn(event.text, this.scripts).map((argv) => node.call(...argv))[0];
        // WAIT asks the replica how far it has come, and the question travels behind the writes.
        return event.text.startsWith('WAIT') ? this.connected(send) : send();
      }
      case 'pass':
        return this.connected(() => Number(this.site.run(event.ms)));
      case 'replicate':
        return this.connected(() => null);
      default:
        // This is what Sentinel does once it has given up on a primary, whether that is dead or only out of reach.
        this.split = event.kind;
        this.unreplicated = [];
        return this.replica.must('REPLICAOF', 'NO', 'ONE');
    }
  }

  look(): NodeContents[] {
    const contentsOf = (node: SiteNode, role: NodeContents['role']): NodeContents => ({
      role,
      isDown: false,
      keys: keysOf(node.server).map(({ ttlMs, ...key }) => ({
        ...key,
        ttlMs: ttlMs && Math.ceil(ttlMs / TTL_STEP_MS) * TTL_STEP_MS,
      })),
      watches: [],
      unreplicated: [],
    });
    const primary = { ...contentsOf(this.primary, 'primary'), unreplicated: [...this.unreplicated] };
    return [
      this.split === 'failover' ? { ...primary, isDown: true, keys: [] } : primary,
      contentsOf(this.replica, this.split === null ? 'replica' : 'promoted'),
    ];
  }

  private nodeFor(client: string): SiteNode {
    const staysWithPrimary = this.split === 'partition' && client === this.loyalClient;
    return this.split === null || staysWithPrimary ? this.primary : this.replica;
  }

  /** Opens the link for `work`, and until the replica has caught up. */
  private connected(work: () => Reply): Reply {
    if (this.split !== null) return work();
    const { site } = this;
    const [primary, replica] = [this.primary, this.replica].map(({ server }) => replicationOf(server));
    site.heal();
    const reply = work();
    site.waitFor(
      () =>
        primary.replicas.at(-1)?.state === 'online' &&
        replica.upstream?.state === 'connected' &&
        replica.offset === primary.offset,
      'the replica',
    );
    site.partition([this.replica]);
    this.unreplicated = [];
    return reply;
  }
}
