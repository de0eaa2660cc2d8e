import type { ReactNode } from 'react';
import { kit } from '../kit';
import { animate, joinItems, type Layer, useDrawing } from '../kit/drawing';
import { type Mark, type Scene, withUniqueIds } from './mark';
import styles from './Marks.module.css';

function draw(layer: Layer, marks: Mark[], duration: number): void {
  const items = joinItems(layer, {
    name: 'mark',
    data: withUniqueIds(marks),
    key: (mark) => mark.id,
    duration,
    at: (mark) => mark,
    from: (mark) => mark.from ?? mark,
    create: (entering) =>
      entering
        .append('rect')
        .attr('width', (mark) => mark.width)
        .attr('height', (mark) => mark.height),
  })
    .order()
    .attr('data-part', (mark) => mark.part)
    .attr('data-meaning', (mark) => mark.meaning ?? null)
    .attr('data-tip', (mark) => mark.tip ?? null);

  const rects = items
    .select('rect')
    .attr('class', ({ look }) => (look === 'box' || look === 'slot' ? kit[look] : styles[look]))
    .attr('rx', ({ look, width, height }) => (look === 'rule' ? 0 : Math.min(5, width / 4, height / 4)));
  animate(rects, duration)
    .attr('width', (mark) => mark.width)
    .attr('height', (mark) => mark.height);

  items
    .selectAll('text')
    .data((mark) => mark.words ?? [])
    .join('text')
    .attr('class', (words) => styles[words.style])
    .attr('x', (words) => words.x)
    .attr('y', (words) => words.y)
    .attr('font-size', (words) => words.size)
    .attr('text-anchor', (words) => words.anchor)
    .text((words) => words.text);
}

interface MarksProps {
  scene: Scene;
  width: number;
  /** Draws it this many times larger. A scene with notes must stay at 1. */
  scale?: number;
  duration: number;
  title: string;
  /** The legend, and any buttons beside it. */
  children: ReactNode;
}

/** Draws a scene, and moves its marks to their places in the next. */
export function Marks({ scene, width, scale = 1, duration, title, children }: MarksProps): ReactNode {
  const backdrop = useDrawing(scene.backdrop, duration, draw);
  const keys = useDrawing(scene.keys, duration, draw);
  return (
    <div className={styles.marks}>
      <svg
        className={kit.canvas}
        width={width}
        height={scene.height * scale}
        viewBox={`0 0 ${width / scale} ${scene.height}`}
        role="img"
        aria-label={title}
      >
        <g ref={backdrop} />
        <g ref={keys} />
      </svg>
      {scene.notes.map(({ x, y, width, height, text }, index) => (
        <p key={index} className={styles.note} style={{ left: x, top: y, width, height }}>
          {text}
        </p>
      ))}
      <div className={styles.footer}>{children}</div>
    </div>
  );
}
