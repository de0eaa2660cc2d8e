import type { ReactNode } from 'react';
import { kit } from '../../kit';
import { animate, type Items, joinItems, type Layer, useDrawing } from '../../kit/drawing';
import styles from './diagram.module.css';
import { type Box, BOX_FONT, type Drawing, type Label, type Line } from './shapes';

const DETAIL_OFFSET = 8;

type Attributes<Datum> = Record<string, (datum: Datum) => string | number>;

/** Sets a child's geometry: at once for a new shape, and over `duration` for one that is already there. */
function reshape<Datum>(items: Items<Datum>, child: string, duration: number, to: Attributes<Datum>): void {
  const children = items.select<SVGElement>(child).interrupt();
  const [first] = Object.keys(to);
  const moving = children.filter(function () {
    return duration > 0 && this.hasAttribute(first);
  });
  const still = children.filter(duration > 0 ? `:not([${first}])` : '*');
  const transition = animate(moving, duration);
  for (const [name, value] of Object.entries(to)) {
    still.attr(name, value);
    transition.attr(name, value);
  }
}

function joinShapes<Datum extends Box | Line | Label>(
  layer: Layer,
  name: string,
  data: Datum[],
  duration: number,
  create: (entering: Items<Datum>) => void,
): Items<Datum> {
  return joinItems(layer, { name, data, duration, create, key: (shape) => shape.id, at: (shape) => shape })
    .attr('data-id', (shape) => shape.id)
    .attr('data-meaning', (shape) => shape.meaning ?? null)
    .attr('data-tip', (shape) => shape.tip ?? null);
}

function drawLines(layer: Layer, lines: Line[], duration: number): void {
  const items = joinShapes(layer, 'line', lines, duration, (entering) => {
    entering.attr('class', styles.line).append('line');
    entering.append('path').attr('d', 'M0,0 l-6,-3.5 v7 z');
  }).attr('data-dashed', (line) => line.dashed ?? null);
  items.select('path').attr('display', (line) => (line.arrow ? null : 'none'));
  reshape(items, 'line', duration, { x2: (line) => line.dx, y2: (line) => line.dy });
  reshape(items, 'path', duration, {
    transform: ({ dx, dy }) => `translate(${dx},${dy}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });
}

function drawBoxes(layer: Layer, boxes: Box[], duration: number): void {
  const items = joinShapes(layer, 'box', boxes, duration, (entering) => {
    entering.attr('class', styles.box).append('rect').attr('rx', 3);
    entering.append('text').attr('class', `${kit.label} ${styles.text}`);
    entering.append('text').attr('class', `${kit.label} ${styles.detail}`);
  }).attr('data-look', (box) => box.look ?? null);
  // A later box lies on top, even if it was there first.
  items.order();
  items.select('rect').attr('class', (box) => (box.meaning ? kit.box : kit.slot));
  items
    .select(`.${styles.text}`)
    .attr('font-size', (box) => box.fontSize ?? BOX_FONT)
    .text((box) => box.text ?? '');
  items.select(`.${styles.detail}`).text((box) => box.detail ?? '');

  const x = (box: Box): number => box.width / 2;
  reshape(items, 'rect', duration, { width: (box) => box.width, height: (box) => box.height });
  reshape(items, `.${styles.text}`, duration, {
    x,
    y: (box) => box.height / 2 - (box.detail ? DETAIL_OFFSET : 0),
  });
  reshape(items, `.${styles.detail}`, duration, { x, y: (box) => box.height / 2 + DETAIL_OFFSET + 1 });
}

function drawLabels(layer: Layer, labels: Label[], duration: number): void {
  joinShapes(layer, 'label', labels, duration, (entering) => {
    entering.attr('class', styles.label).append('text');
  })
    .attr('data-strong', (label) => label.strong ?? null)
    .select('text')
    .attr('text-anchor', (label) => label.anchor ?? 'middle')
    .text((label) => label.text);
}

interface DiagramProps {
  /** Memoise it: a new one starts a transition. */
  drawing: Drawing;
  duration: number;
  /** What a screen reader calls the picture. */
  name: string;
}

/** Draws any encoding's layout, and animates from one to the next. */
export function Diagram({ drawing, duration, name }: DiagramProps): ReactNode {
  const boxes = useDrawing(drawing.boxes, duration, drawBoxes);
  const lines = useDrawing(drawing.lines, duration, drawLines);
  const labels = useDrawing(drawing.labels, duration, drawLabels);
  return (
    <svg
      className={`${kit.canvas} ${styles.diagram}`}
      width={drawing.width}
      height={drawing.height}
      role="img"
      aria-label={name}
    >
      <g ref={boxes} />
      <g ref={lines} />
      <g ref={labels} />
    </svg>
  );
}
