import { describe, expect, it } from 'vitest';
import type { NetworkMove } from '../../engine/world/network/move';
import { play, worldAfter } from '../../engine/world/network/play';
import type { NetworkPicture } from '../../engine/world/network/picture';
import { flightsBetween } from './flights';
import { curveBetween, layOut, type Point, pointOn, type Seat } from './layout';
import { placeConvoys, widthOf } from './place-tokens';

const ROOMS = [
  { width: 366, height: 244 },
  { width: 560, height: 244 },
  { width: 610, height: 204 },
  { width: 700, height: 300 },
];

function pictures(): NetworkPicture[] {
  const writer: NetworkMove = { kind: 'start-writer', everyMs: 100, node: 1, routing: 'direct' };
  const world = worldAfter({ kind: 'preset', name: 'sentinels' }, writer);
  const after = (...moves: (NetworkMove | number)[]): NetworkPicture => {
    play(world, ...moves);
    return world.networkPicture();
  };
  return [
    after(100),
    after({ kind: 'partition', nodes: [1], withWriter: true }, 8000),
    after(...Array.from({ length: 10 }, (): NetworkMove => ({ kind: 'add', role: 'replica' }))),
    after({ kind: 'partition', nodes: [7, 8] }, { kind: 'delay', node: 2, ms: 900 }, 3000),
  ];
}

function isInside({ x, y }: Point, seat: Seat): boolean {
  return (
    x > seat.x + 0.01 &&
    x < seat.x + seat.width - 0.01 &&
    y > seat.y + 0.01 &&
    y < seat.y + seat.height - 0.01
  );
}

function pairsOf<Item>(items: Item[]): [Item, Item][] {
  return items.flatMap((item, index) => items.slice(0, index).map((other): [Item, Item] => [item, other]));
}

describe('the map', () => {
  const cases = pictures().flatMap((picture) =>
    ROOMS.map((room) => ({ picture, layout: layOut(picture, room) })),
  );

  it('seats everyone within its bounds, and no card on another', () => {
    for (const { picture, layout } of cases) {
      const seats = [...layout.seats.values()];
      expect(seats).toHaveLength(picture.nodes.length + 1);
      expect(
        seats.filter(
          ({ x, y, width, height }) =>
            Math.min(x, y) < 0 || x + width > layout.width || y + height > layout.height,
        ),
      ).toEqual([]);
      expect(
        pairsOf(seats).filter(([a, b]) => Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height),
      ).toEqual([]);
    }
  });

  it('runs no wire through a card', () => {
    for (const { layout } of cases) {
      const seats = [...layout.seats.values()];
      const points = pairsOf([...layout.seats.keys()]).flatMap(([from, to]) =>
        [0.05, 0.25, 0.5, 0.75, 0.95].map((share) => pointOn(curveBetween(layout, from, to)!, share)),
      );
      expect(points.filter((point) => seats.some((seat) => isInside(point, seat)))).toEqual([]);
    }
  });

  it('puts a wall between any two nodes that cannot reach each other, and between no others', () => {
    for (const { picture, layout } of cases) {
      const sector = (party: number): number =>
        layout.walls.filter((at) => at < layout.seats.get(party)!.port[layout.isUpright ? 'y' : 'x']).length;
      const wrong = pairsOf(picture.nodes).filter(
        ([a, b]) => (a.side === b.side) !== (sector(a.number) === sector(b.number)),
      );
      expect(wrong).toEqual([]);
    }
  });

  it('lets no label of a waiting message cover another', () => {
    const labelled = cases.map(({ picture, layout }) =>
      placeConvoys(picture.convoys, layout, picture.elapsedMs).filter(({ label }) => label !== ''),
    );
    expect(labelled.some((tokens) => tokens.length > 1)).toBe(true);
    const clashes = labelled
      .flatMap(pairsOf)
      .filter(
        ([a, b]) =>
          Math.abs(a.y - b.y) < 17 && Math.abs(a.x - b.x) < (widthOf(a.label) + widthOf(b.label)) / 2,
      );
    expect(clashes).toEqual([]);
  });
});

it('shows a write reach the master before it leaves for the replica, and each only once', () => {
  const world = worldAfter({ kind: 'preset', name: 'replicas', replicas: 1 }, 10);
  const before = world.networkPicture();
  play(world, { kind: 'start-writer', everyMs: 1000, node: 1, routing: 'direct' }, 5);
  const now = world.networkPicture();
  const writes = flightsBetween(before, now).filter(({ message }) => message.label === 'SET');
  expect(writes.map(({ message }) => message.to)).toEqual([1, 2]);
  expect(writes[1].delayMs).toBeGreaterThan(writes[0].delayMs);
  play(world, 5);
  expect(flightsBetween(now, world.networkPicture())).toEqual([]);
});
