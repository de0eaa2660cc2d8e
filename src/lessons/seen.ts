import type { Bytes } from '../engine/base/bytes';
import type { EventOf, Frame, PictureOf, ViewName } from '../engine/frames/frame';
import type { Subject } from '../engine/frames/subject';
import type { Database } from '../engine/keyspace/database';
import { formatReply } from '../engine/protocol/format-reply';
import type { Reply } from '../engine/protocol/reply';
import type { Server } from '../engine/server/server';
import type { Value } from '../engine/values/value';
import type { ClientState } from '../engine/world/client-state';
import type { SimulatedDisk } from '../engine/world/disk/simulated-disk';
import type { LabDefinition } from '../engine/world/lab';
import type { NodeNumber } from '../engine/world/network/move';
import type { EventPicture, NetworkPicture, NodePicture, WriteList } from '../engine/world/network/picture';
import type { Cause, Delivery, Outcome } from '../engine/world/outcome';
import type { World } from '../engine/world/world';

/** A clock left running would otherwise fill the memory. */
const MOST_REMEMBERED = 20_000;

type Happening = Omit<Frame, 'picture'> & { actionNumber: number };
type EventKind<View extends ViewName> = EventOf<View>['kind'];

export interface EventFilter {
  /** Only those of the keyspace dict, of the expires dict or inside values. */
  of?: Subject['kind'];
  /** Only those from the action with this number on. The first after the set-up is 1. */
  since?: number;
}

/** What a lesson may know: the world's state, and the events and replies since the set-up. It changes nothing. */
export class Seen {
  /** The replies to every client, oldest first. */
  readonly replies: Reply[] = [];
  actionCount = 0;
  /** The number of the latest action that was a workload, or 0. */
  latestWorkload = 0;

  /** The changes that the latest action made. No other client can have come between them. */
  latestWrites = 0;
  /** The modelled time of the slowest command. */
  longestCommandMs = 0;
  /** The Lua that was last sent to the server. Judge it by running it, never by reading it. */
  latestScript: Bytes | null = null;

  private readonly deliveries: Delivery[] = [];
  private earlierWrites = 0;
  private readonly happenings: Happening[] = [];
  private readonly changesAtStart: number;
  private readonly milestonesAtStart: Set<object>;

  constructor(private readonly world: World) {
    this.changesAtStart = world.server.dirty;
    this.milestonesAtStart = new Set(world.network?.deployment.site.milestones);
  }

  /** Use only what takes no rehash step and touches no key: `peek`, never `find` or `lookup`. */
  get server(): Server {
    return this.world.server;
  }

  get db(): Database {
    return this.server.keyspace.databases[0];
  }

  /** How many changes commands have made since the set-up. */
  get writes(): number {
    return this.server.dirty - this.changesAtStart;
  }

  get elapsedMs(): number {
    return this.world.status().elapsedMs;
  }

  /** What memory holds under a key, even if it has expired. */
  value(key: Bytes): Value | null {
    return this.db.keys.peek(key)?.value ?? null;
  }

  picture<View extends ViewName>(view: View, subject: Subject): PictureOf<View> | null {
    return this.world.inspect({ view, subject }).picture;
  }

  lab<Move, Picture>({ name }: LabDefinition<Move, Picture>): Picture {
    return this.world.bench(name).picture() as Picture;
  }

  /** Of the node that is shown. Only read it. */
  get disk(): SimulatedDisk {
    return this.world.disk;
  }

  /** All that the Network view shows. */
  get network(): NetworkPicture {
    return this.world.networkPicture();
  }

  /** Undefined if there is no such node, as a learner may have set up others. */
  node(number: NodeNumber): NodePicture | undefined {
    return this.network.nodes[number - 1];
  }

  /** Null unless that node is running. Only peek, as with `server`. */
  serverOf(number: NodeNumber): Server | null {
    const { network } = this.world;
    if (network === null) return number === 1 ? this.server : null;
    return network.nodes[number - 1]?.process?.server ?? null;
  }

  /** Those since the set-up, oldest first: all, or of one kind such as `+switch-master`. */
  milestones(kind?: string): EventPicture[] {
    return (
      this.world.network?.deployment.events(
        (each) => !this.milestonesAtStart.has(each) && each.kind === (kind ?? each.kind),
      ) ?? []
    );
  }

  /** The acknowledged writes that no master has any more. */
  get lost(): WriteList {
    return this.network.ledger.lost;
  }

  /** What one client has been sent, oldest first: its replies, and the messages of its subscriptions. */
  received(client: number): Reply[] {
    return this.deliveries.filter((each) => each.client === client).map(({ reply }) => reply);
  }

  client(number: number): ClientState | undefined {
    return this.world.status().clients.find(({ client }) => client === number);
  }

  /** The latest replies as redis-cli prints them, joined by ` | `. */
  printed(count = 1): string {
    return this.replies
      .slice(-count)
      .map((reply) => formatReply(reply, 2))
      .join(' | ');
  }

  /** Frames are capped for each action, so count large numbers with the server's statistics instead. */
  events<View extends ViewName, Kind extends EventKind<View>>(
    view: View,
    kind: Kind,
    { of, since = 0 }: EventFilter = {},
  ): Extract<EventOf<View>, { kind: Kind }>[] {
    return this.happenings
      .filter((each) => each.view === view && each.event.kind === kind && each.actionNumber >= since)
      .filter((each) => of === undefined || each.subject.kind === of)
      .map((each) => each.event as Extract<EventOf<View>, { kind: Kind }>);
  }

  record({ deliveries, steps }: Outcome): void {
    const actionNumber = ++this.actionCount;
    for (const { reply } of deliveries) this.replies.push(reply);
    for (const delivery of deliveries) this.deliveries.push(delivery);
    this.latestWrites = this.writes - this.earlierWrites;
    this.earlierWrites = this.writes;
    for (const { cause, frames, durationMicros } of steps) {
      if (cause.kind === 'command') this.recordCommand(cause, durationMicros);
      if (cause.kind === 'workload') this.latestWorkload = actionNumber;
      for (const { view, subject, event } of frames) {
        this.happenings.push({ view, subject, event, actionNumber });
      }
    }
    for (const list of [this.replies, this.deliveries, this.happenings]) {
      list.splice(0, list.length - MOST_REMEMBERED);
    }
  }

  private recordCommand({ argv }: Extract<Cause, { kind: 'command' }>, micros: number): void {
    this.longestCommandMs = Math.max(this.longestCommandMs, micros / 1000);
    const [name, first = '', second = null] = argv;
    if (/^eval$/i.test(name)) this.latestScript = first;
    else if (/^script$/i.test(name) && /^load$/i.test(first)) this.latestScript = second;
  }
}
