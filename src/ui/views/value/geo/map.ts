import type { Bounds, GeoPicture, GeoPointPicture, Position } from '../../../../engine/frames/readings';
import type { Meaning } from '../../../theme/meaning';
import type { Size } from '../../definition';
import { keyLabel } from '../../kit/labels';
import { type Box, type Label, type Line, type Shapes, textWidth } from '../diagram/shapes';

type Rectangle = Pick<Box, 'x' | 'y' | 'width' | 'height'>;
type Projection = (position: Position) => { x: number; y: number };

const MARGIN = 14;
const LABEL_HEIGHT = 14;
const MOST_NAMES = 30;
const FEW_POINTS = 40;
/** A place on the map's very edge lies in a cell that reaches past the pole. */
const NARROWEST_DEGREE = 0.05;

const LOOKS: Record<GeoPointPicture['state'], { meaning?: Meaning; text?: string }> = {
  rest: { meaning: 'rest' },
  named: { meaning: 'examined' },
  new: { meaning: 'new' },
  kept: { meaning: 'new', text: '✓' },
  rejected: { text: '×' },
};

/** Degrees of longitude are narrowed as they are at the middle of the map, so that a circle looks round. */
function project({ west, east, south, north }: Bounds, { width, height }: Size): Projection {
  const [longitude, latitude] = [(west + east) / 2, (south + north) / 2];
  const narrowing = Math.max(Math.cos((latitude * Math.PI) / 180), NARROWEST_DEGREE);
  const scale = Math.min(
    (width - 2 * MARGIN) / ((east - west) * narrowing),
    (height - 2 * MARGIN) / (north - south),
  );
  return (position) => ({
    x: width / 2 + (position.longitude - longitude) * narrowing * scale,
    y: height / 2 - (position.latitude - latitude) * scale,
  });
}

function meet(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function sidesOf({ x, y, width, height }: Rectangle): Rectangle[] {
  return [
    { x, y, width, height: 0 },
    { x, y: y + height, width, height: 0 },
    { x, y, width: 0, height },
    { x: x + width, y, width: 0, height },
  ];
}

function extentOf({ x, y, dx, dy }: Line): Rectangle {
  return { x: Math.min(x, x + dx), y: Math.min(y, y + dy), width: Math.abs(dx), height: Math.abs(dy) };
}

/** Puts each label in the first of its places that touches nothing, and leaves it out if there is none. */
class LabelPlacer {
  readonly labels: Label[] = [];

  constructor(private readonly taken: Rectangle[]) {}

  beside(mark: Box, text: string): void {
    const width = textWidth(text);
    const [left, right] = [mark.x - width - 3, mark.x + mark.width + 3];
    const [above, below] = [mark.y - LABEL_HEIGHT - 1, mark.y + mark.height + 1];
    const level = mark.y + (mark.height - LABEL_HEIGHT) / 2;
    const label = {
      id: `name ${mark.id}`,
      text,
      strong: mark.meaning !== 'rest' && mark.meaning !== undefined,
    };
    this.place(label, [right, left, (left + right) / 2], [level, above, below]);
  }

  inCorner(cell: Box, text: string): void {
    const xs = [cell.x + 4, cell.x + cell.width - textWidth(text) - 4];
    this.place({ id: `name ${cell.id}`, text }, xs, [cell.y + 3, cell.y + cell.height - LABEL_HEIGHT - 3]);
  }

  private place(label: Omit<Label, 'x' | 'y'>, xs: number[], ys: number[]): void {
    const size = { width: textWidth(label.text), height: LABEL_HEIGHT };
    const free = ys
      .flatMap((y) => xs.map((x) => ({ x, y, ...size })))
      .find((place) => place.x > 0 && place.y > 0 && !this.taken.some((other) => meet(place, other)));
    if (free === undefined) return;
    this.taken.push(free);
    this.labels.push({ ...label, x: free.x, y: free.y + LABEL_HEIGHT / 2, anchor: 'start' });
  }
}

export function layOutMap(picture: GeoPicture, size: Size): Shapes {
  const at = project(picture.viewport, size);
  const cells = picture.cells.map(({ id, west, east, south, north, state, min, max }): Box => {
    const [corner, opposite] = [
      at({ longitude: west, latitude: north }),
      at({ longitude: east, latitude: south }),
    ];
    return {
      id: `cell ${id}`,
      ...corner,
      width: opposite.x - corner.x,
      height: opposite.y - corner.y,
      meaning: state === 'current' ? 'examined' : undefined,
      look: state === 'waiting' ? 'spare' : undefined,
      tip: `[${min}, ${max})`,
    };
  });
  const lines = picture.area.map(at).map((from, index, edge): Line => {
    const to = edge[(index + 1) % edge.length];
    return { id: `edge ${index}`, ...from, dx: to.x - from.x, dy: to.y - from.y, meaning: 'rest' };
  });

  const frame = { x: 1, y: 1, width: size.width - 2, height: size.height - 2 };
  const visible = picture.points
    .filter((point) => meet({ ...at(point), width: 0, height: 0 }, frame))
    .sort((a, b) => Number(a.state !== 'rest') - Number(b.state !== 'rest'));
  const marks = visible.map((point): Box => {
    const side = (visible.length > FEW_POINTS ? 6 : 9) + (point.state === 'rest' ? 0 : 5);
    const { x, y } = at(point);
    const tip = `${keyLabel(point.member, 60)}\n${point.longitude.toFixed(5)}, ${point.latitude.toFixed(5)}\n${point.score}`;
    const place = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    return { id: `point ${point.member}`, ...place, fontSize: side - 3, tip, ...LOOKS[point.state] };
  });

  const placer = new LabelPlacer([...[frame, ...cells].flatMap(sidesOf), ...lines.map(extentOf), ...marks]);
  picture.cells.forEach(({ name }, index) => name && placer.inCorner(cells[index], name));
  // The points that the command is about come last, so that they lie on top, and are named first.
  for (let index = marks.length - 1; index >= Math.max(marks.length - MOST_NAMES, 0); index--) {
    const { state, member } = visible[index];
    const isCovered = marks.slice(index + 1).some((other) => meet(other, marks[index]));
    const isNamed = marks.length <= FEW_POINTS || state === 'new' || state === 'named';
    if (isNamed && !isCovered) placer.beside(marks[index], keyLabel(member, 14));
  }
  return {
    boxes: [{ id: 'frame', ...frame, look: 'outline' }, ...cells, ...marks],
    lines,
    labels: placer.labels,
  };
}
