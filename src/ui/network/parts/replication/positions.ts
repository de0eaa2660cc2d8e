import type { ReplicationPicture } from '../../../../engine/replication/picture';
import type { NetworkPicture, NodePicture } from '../../../../engine/world/network/picture';

const ID_DIGITS_SHOWN = 6;
/** Room on the left for what lies before the first offset of interest. */
const MARGIN_SHARE = 0.15;

export interface Member {
  node: NodePicture;
  detail: ReplicationPicture;
}

/** How a replica stands to its master's stream, in bytes. */
export interface Position extends Member {
  /** The offset up to which the two agree. Null if they have no history in common. */
  shared: number | null;
  /** What it lacks and the backlog has dropped, what it lacks and the backlog holds, and what only it has. */
  gone: number;
  held: number;
  extra: number;
}

export function shortId(id: string): string {
  return id.slice(0, ID_DIGITS_SHOWN);
}

function membersOf({ nodes }: NetworkPicture): Member[] {
  return nodes.flatMap((node) => {
    const detail = node.details.replication as ReplicationPicture | undefined;
    return detail === undefined ? [] : [{ node, detail }];
  });
}

/** The node whose stream is drawn: the chosen one, or its master if it has no replica of its own. */
export function sourceFor(chosen: Member, network: NetworkPicture): Member {
  const members = membersOf(network);
  if (members.some(({ node }) => node.upstream?.address === chosen.node.address)) return chosen;
  return members.find(({ node }) => node.address === chosen.node.upstream?.address) ?? chosen;
}

export function backlogStartOf({ backlog, offset }: ReplicationPicture): number {
  return backlog?.start ?? offset;
}

export function positionsUnder(source: Member, network: NetworkPicture): Position[] {
  const { id, offset, ancestor } = source.detail;
  const start = backlogStartOf(source.detail);
  return membersOf(network)
    .filter(({ node }) => node !== source.node && node.upstream?.address === source.node.address)
    .map(({ node, detail }) => {
      const limit = detail.id === id ? offset : detail.id === ancestor?.id ? ancestor.offset : null;
      if (limit === null) return { node, detail, shared: null, gone: 0, held: 0, extra: 0 };
      const shared = Math.min(detail.offset, limit);
      const gone = Math.max(start - shared, 0);
      return { node, detail, shared, gone, held: offset - shared - gone, extra: detail.offset - shared };
    });
}

/** The offset at the drawing's left edge. */
export function leftEdge({ detail }: Member, positions: readonly Position[]): number {
  const earliest = Math.min(backlogStartOf(detail), ...positions.map(({ shared }) => shared ?? Infinity));
  return Math.max(0, earliest - Math.ceil((detail.offset - earliest + 1) * MARGIN_SHARE));
}
