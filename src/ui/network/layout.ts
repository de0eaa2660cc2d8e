import type { NetworkPicture, NodePicture, Party } from '../../engine/world/network/picture';
import type { Size } from '../views/definition';

// The cards stand in two ranks that face each other, and every wire runs in the band between them. So no line
// ever crosses a card. Masters are in the first rank, opposite their replicas. On a phone the ranks are columns.

export const APPLICATION: Party = 0;

export interface Point {
  x: number;
  y: number;
}

export interface Seat extends Point, Size {
  rank: 0 | 1;
  /** Where its wires begin. */
  port: Point;
}

export interface MapLayout extends Size {
  isUpright: boolean;
  isCompact: boolean;
  /** Its room is too low for cards of the usual depth. */
  isLow: boolean;
  seats: Map<Party, Seat>;
  /** Where each partition cuts across the ranks. */
  walls: number[];
}

const UPRIGHT_BELOW = 520;
const CARD = { longest: 140, roomy: 112, shortest: 72, depth: 84, compactDepth: 72 };
const UPRIGHT_CARD = { width: 124, height: 84, compactHeight: 60 };
const GAP = 10;
const WALL_GAP = 26;
const SHORTEST_BAND = 76;
const LOW_BAND = 60;
const LONGEST_BAND = 170;
const MOST_ROOMY_ROWS = 6;

/** Parties that stand together: those of each rank are centred on the same stretch. */
type Block = [first: Party[], second: Party[]];

function lengthOf(blocks: Block[]): number {
  return blocks.reduce((sum, [first, second]) => sum + Math.max(first.length, second.length), 0);
}

function halved(parties: Party[]): Block {
  const half = Math.ceil(parties.length / 2);
  return [parties.slice(0, half), parties.slice(half)];
}

function blocksOf(nodes: NodePicture[], hasApplication: boolean): Block[] {
  const numbers = (some: NodePicture[]): Party[] => some.map(({ number }) => number);
  const masters = nodes.filter(({ role }) => role === 'master');
  const replicas = nodes.filter(({ role }) => role === 'replica');
  const families = masters.map(({ number, address }): Block => [
    [number],
    numbers(replicas.filter(({ upstream }) => upstream?.address === address)),
  ]);
  const housed = families.flatMap(([, second]) => second);
  const strays = numbers(replicas).filter((number) => !housed.includes(number));
  const sentinels = numbers(nodes.filter(({ role }) => role === 'sentinel'));
  return [[hasApplication ? [APPLICATION] : [], []], ...families, [[], strays], halved(sentinels)];
}

/** Each side of a partition, with those who were cut off first. */
function sidesOf({ nodes, writer }: NetworkPicture): Block[][] {
  const sides = [...new Set([...nodes, ...(writer ? [writer] : [])].map(({ side }) => side))].sort(
    (a, b) => b - a,
  );
  return sides.map((side) =>
    blocksOf(
      nodes.filter((node) => node.side === side),
      writer?.side === side,
    ),
  );
}

export function layOut(picture: NetworkPicture, room: Size): MapLayout {
  const isUpright = room.width < UPRIGHT_BELOW;
  let sides = sidesOf(picture);
  const wallRoom = (sides.length - 1) * WALL_GAP;
  const isCrowded = (): boolean =>
    isUpright
      ? lengthOf(sides.flat()) > MOST_ROOMY_ROWS
      : (room.width - wallRoom) / lengthOf(sides.flat()) < CARD.roomy;
  if (isCrowded())
    sides = sides.map((blocks) => [halved([0, 1].flatMap((rank) => blocks.flatMap((block) => block[rank])))]);
  const isCompact = isCrowded();
  const isLow = !isUpright && room.height < 2 * CARD.depth + SHORTEST_BAND;
  const count = lengthOf(sides.flat());

  const fitting = Math.max(CARD.shortest + 4, (room.width - wallRoom) / count);
  const uprightHeight = isCompact ? UPRIGHT_CARD.compactHeight : UPRIGHT_CARD.height;
  const pitch = isUpright ? uprightHeight + GAP : Math.min(fitting, CARD.longest * 1.5);
  const along = isUpright ? uprightHeight : Math.min(CARD.longest, pitch - (isCompact ? 4 : GAP));
  const deep = isUpright ? UPRIGHT_CARD.width : isCompact || isLow ? CARD.compactDepth : CARD.depth;
  const roomAcross = isUpright ? room.width : room.height;
  const band = Math.max(isLow ? LOW_BAND : SHORTEST_BAND, Math.min(LONGEST_BAND, roomAcross - 2 * deep));
  const across = Math.max(roomAcross, 2 * deep + band);
  const margin = (across - 2 * deep - band) / 2;
  const used = count * pitch + wallRoom;
  const length = isUpright ? used : Math.max(room.width, Math.floor(used));

  const point = (a: number, b: number): Point => (isUpright ? { x: b, y: a } : { x: a, y: b });
  const seats = new Map<Party, Seat>();
  const walls: number[] = [];
  let start = (length - used) / 2;
  for (const blocks of sides) {
    for (const block of blocks) {
      for (const rank of [0, 1] as const) {
        block[rank].forEach((party, index) => {
          const centre = start + (index + 0.5 + (lengthOf([block]) - block[rank].length) / 2) * pitch;
          const { x: width, y: height } = point(along, deep);
          const corner = point(centre - along / 2, margin + rank * (deep + band));
          seats.set(party, {
            ...corner,
            width,
            height,
            rank,
            port: point(centre, margin + deep + rank * band),
          });
        });
      }
      start += lengthOf([block]) * pitch;
    }
    walls.push(start + WALL_GAP / 2);
    start += WALL_GAP;
  }
  const { x: width, y: height } = point(length, across);
  return { width, height, isUpright, isCompact, isLow, seats, walls: walls.slice(0, -1) };
}

/** A cubic Bézier curve. */
export type Curve = [Point, Point, Point, Point];

/** From one card to another, leaving and arriving at right angles. Null if either has no seat. */
export function curveBetween({ seats, isUpright }: MapLayout, from: Party, to: Party): Curve | null {
  const [start, end] = [seats.get(from), seats.get(to)];
  if (start === undefined || end === undefined) return null;
  const distance = Math.hypot(end.port.x - start.port.x, end.port.y - start.port.y);
  const reach = start.rank === end.rank ? Math.min(SHORTEST_BAND, 30 + distance / 7) : SHORTEST_BAND / 2;
  const handle = ({ port: { x, y }, rank }: Seat): Point => {
    const inwards = rank === 0 ? reach : -reach;
    return isUpright ? { x: x + inwards, y } : { x, y: y + inwards };
  };
  return [start.port, handle(start), handle(end), end.port];
}

export function pointOn(curve: Curve, share: number): Point {
  const rest = 1 - share;
  const weights = [rest ** 3, 3 * rest ** 2 * share, 3 * rest * share ** 2, share ** 3];
  const along = (axis: keyof Point): number =>
    curve.reduce((sum, point, index) => sum + point[axis] * weights[index], 0);
  return { x: along('x'), y: along('y') };
}

/** The same curve as an SVG path. */
export function wireBetween(layout: MapLayout, from: Party, to: Party): string | null {
  const [start, ...rest] = curveBetween(layout, from, to)?.map(({ x, y }) => `${x} ${y}`) ?? [];
  return rest.length === 0 ? null : `M${start} C${rest.join(' ')}`;
}
