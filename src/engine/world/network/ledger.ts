import type { Bytes } from '../../base/bytes';
import { crc64 } from '../../persistence/rdb/crc64';
import { CHECKSUM_BYTES } from '../../persistence/rdb/format';
import type { Call } from '../../server/call';
import { TARGETS } from '../../server/propagation';
import type { Server } from '../../server/server';
import { EPOCH_MICROS } from '../clock';
import { Branch, isAheadOf, type Position, reachInto, ROOT } from './history';
import type { NodeNumber } from './move';
import type { AcknowledgedWrite, LedgerPicture, WriteList } from './picture';

const MOST_LISTED = 200;
const MOST_ARGUMENTS = 8;
const LONGEST_ARGUMENT = 64;

/** Where the latest process of a node stands in the history of writes. */
interface Standing {
  readonly server: Server;
  position: Position;
  line: NodeNumber;
  /** The branch that this process has been writing. */
  own: Branch | null;
  /** When the node was last a replica, in Unix milliseconds. Of two masters, the one promoted later will prevail. */
  followedAt: number;
}

/**
 * Knows which acknowledged writes each node's data includes, by following them through snapshots, the AOF and
 * the replication stream. It only listens, and so changes nothing.
 */
export class Ledger {
  /** Tells which node a replica's master is, from the address of its link. 0 is none. */
  nodeAt: (address: string) => NodeNumber = () => 0;
  private readonly standings = new Map<NodeNumber, Standing>();
  private readonly branches: Branch[] = [];
  private readonly snapshots = new Map<string, Pick<Standing, 'position' | 'line'>>();
  /** The writes of clients on the network, by their keys, until the replies arrive. */
  private readonly unconfirmed = new Map<Bytes, () => void>();
  private readonly expected = new Set<Bytes>();

  /** To be called for each new process, before it loads any file. */
  watch(node: NodeNumber, server: Server): void {
    const before = this.standings.get(node);
    const standing: Standing = {
      server,
      position: ROOT,
      line: before?.line ?? node,
      own: null,
      followedAt: before?.followedAt ?? 0,
    };
    this.standings.set(node, standing);
    const { hooks, keyspace } = server;
    const calls: Call[] = [];

    // Two nodes may save the same bytes, as when both are empty, so a node's own snapshot is looked for first.
    hooks.snapshotTaken.push((bytes) => {
      const { position, line } = standing;
      const name = nameOf(bytes);
      for (const key of [name, `${node} ${name}`]) this.snapshots.set(key, { position, line });
    });
    hooks.snapshotLoaded.push((bytes) => {
      const name = nameOf(bytes);
      Object.assign(
        standing,
        this.snapshots.get(`${node} ${name}`) ?? this.snapshots.get(name) ?? { position: ROOT },
      );
    });
    hooks.beforeSleep.push(() => {
      if (keyspace.followsMaster) standing.followedAt = keyspace.now;
    });
    hooks.propagate.push((_db, [name], targets) => {
      const isOwn = !keyspace.followsMaster && !keyspace.ignoresDeadlines;
      if (isOwn && targets === TARGETS.all && name !== 'MULTI' && name !== 'EXEC') this.extend(standing);
    });
    hooks.commandFinished.push((call) => {
      if (call.changes === 0 && !call.rewritten?.length) return;
      if (!call.client.isObeyed) calls.push(call);
      else follow(standing, this.standings.get(this.nodeAt(call.client.peer.address)) ?? before);
    });
    hooks.unitFinished.push(() => {
      if (calls.length === 0) return;
      for (const call of calls.splice(0)) if (!keyspace.followsMaster) this.enter(node, standing, call);
    });
  }

  /** A client on the network is about to write this key. It counts once `settle` says that the reply came. */
  expect(key: Bytes): void {
    this.expected.add(key);
  }

  settle(key: Bytes, isAcknowledged: boolean): void {
    if (isAcknowledged) this.unconfirmed.get(key)?.();
    this.unconfirmed.delete(key);
    this.expected.delete(key);
  }

  picture(isRunning: (node: NodeNumber) => boolean): LedgerPicture {
    const lost: WriteList[] = [];
    const disputed: WriteList[] = [];
    for (const branch of this.branches) {
      const reaches = this.keepersOf(branch.line, isRunning)
        .toSorted((a, b) => b.followedAt - a.followedAt)
        .map(({ position }) => reachInto(branch, position));
      const furthest = Math.max(0, ...reaches);
      lost.push(branch.between(furthest, Infinity));
      disputed.push(branch.between(reaches.at(0) ?? 0, furthest));
    }
    const acknowledged = this.branches.reduce((sum, branch) => sum + branch.acknowledged, 0);
    return { acknowledged, lost: joined(lost), disputed: joined(disputed) };
  }

  /** The masters that serve this data now or, while none does, the last one that did, or else its replicas. */
  private keepersOf(line: NodeNumber, isRunning: (node: NodeNumber) => boolean): Standing[] {
    const all = [...this.standings].filter(([, standing]) => standing.line === line);
    const masters = all.filter(([, { server }]) => !server.keyspace.followsMaster);
    const serving = masters.filter(([node]) => isRunning(node));
    const last = masters
      .toSorted(([, a], [, b]) => b.server.keyspace.now - a.server.keyspace.now)
      .slice(0, 1);
    const keepers = [serving, last, all].find((candidates) => candidates.length > 0) ?? [];
    return keepers.map(([, standing]) => standing);
  }

  private extend(standing: Standing): void {
    const { position } = standing;
    if (standing.own === null || position.towards !== standing.own || position.depth !== standing.own.tip) {
      this.branches.push((standing.own = new Branch(position, standing.line)));
    }
    standing.position = { towards: standing.own, depth: ++standing.own.tip };
  }

  /** A console is on the node's own machine, so its reply cannot go missing. */
  private enter(node: NodeNumber, { server, own, position }: Standing, { client, argv, db }: Call): void {
    const atMs = (server.host.nowMicros() - EPOCH_MICROS) / 1000;
    const acknowledge = (): void =>
      own?.acknowledge(position.depth, { argv: argv as Bytes[], db: db.id, node, atMs });
    if (client.peer.unparsedBytes === undefined) acknowledge();
    else if (this.expected.has(argv[1])) this.unconfirmed.set(argv[1], acknowledge);
  }
}

/** A write has come from the master, or from the AOF that the node's previous process left. */
function follow(standing: Standing, source: Standing | undefined): void {
  const { position } = standing;
  const isFromSource = source !== undefined && isAheadOf(source.position, position);
  standing.position = {
    towards: (isFromSource ? source.position : position).towards,
    depth: position.depth + 1,
  };
  if (isFromSource) standing.line = source.line;
}

/** The CRC of bytes that end in their own CRC is always zero, so those are left out. */
function nameOf(snapshot: Uint8Array): string {
  return `${snapshot.length} ${crc64(snapshot.subarray(0, -CHECKSUM_BYTES)).join()}`;
}

function joined(lists: WriteList[]): WriteList {
  const writes = lists.flatMap((list) => list.writes).sort((a, b) => a.atMs - b.atMs);
  return {
    count: lists.reduce((sum, list) => sum + list.count, 0),
    writes: writes.slice(-MOST_LISTED).map(clipped),
  };
}

function clipped(write: AcknowledgedWrite): AcknowledgedWrite {
  const words =
    write.argv.length > MOST_ARGUMENTS ? [...write.argv.slice(0, MOST_ARGUMENTS), '...'] : write.argv;
  const argv = words.map((word) =>
    word.length > LONGEST_ARGUMENT ? `${word.slice(0, LONGEST_ARGUMENT)}...` : word,
  );
  return { ...write, argv };
}
