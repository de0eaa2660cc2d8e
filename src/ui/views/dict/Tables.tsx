import type { ReactNode } from 'react';
import { kit } from '../kit';
import { animate, joinItems, type Layer, useDrawing } from '../kit/drawing';
import { BITS_FONT, BUCKET_HEIGHT, MARKER_HEIGHT, type Scene } from './scene';
import styles from './tables.module.css';

const idOf = ({ id }: { id: string }): string => id;

/** Items are placed by their centres, so that their labels need no transition of their own. */
function centreOf({ x, y, width }: { x: number; y: number; width: number }): { x: number; y: number } {
  return { x: x + width / 2, y };
}

function drawBuckets(layer: Layer, { buckets }: Scene, duration: number): void {
  const items = joinItems(layer, {
    name: 'bucket',
    data: buckets,
    key: idOf,
    duration,
    at: centreOf,
    create: (entering) => {
      entering.attr('class', styles.bucket);
      for (const part of [styles.ground, styles.done, styles.outline]) {
        entering
          .append('rect')
          .attr('class', part)
          .attr('rx', 5)
          .attr('height', BUCKET_HEIGHT)
          .attr('x', (box) => -box.width / 2)
          .attr('width', (box) => box.width * (part === styles.done ? box.done : 1));
      }
      entering.append('text').attr('class', `${kit.label} ${styles.index}`);
      const bits = entering.append('text').attr('class', `${kit.label} ${styles.bits}`).attr('y', 24);
      bits.attr('font-size', BITS_FONT).append('tspan').attr('class', styles.extra);
      bits.append('tspan');
    },
  });
  items
    .attr('data-meaning', (box) => box.meaning)
    .attr('data-done', (box) => box.done)
    .attr('data-tip', (box) => box.tip);
  for (const part of [styles.ground, styles.done, styles.outline]) {
    animate(items.select(`.${part}`), duration)
      .attr('x', (box) => -box.width / 2)
      .attr('width', (box) => box.width * (part === styles.done ? box.done : 1));
  }
  items
    .select(`.${styles.index}`)
    .attr('y', (box) => (box.bits[1] ? 10 : BUCKET_HEIGHT / 2))
    .text((box) => box.label);
  items.select('tspan:first-child').text((box) => box.bits[0]);
  items.select('tspan:last-child').text((box) => box.bits[1]);
}

function drawEntries(layer: Layer, { entries }: Scene, duration: number): void {
  const items = joinItems(layer, {
    name: 'entry',
    data: entries,
    key: idOf,
    duration,
    at: (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 }),
    // A new entry drops out of its bucket.
    from: (box) => ({
      x: box.x + box.width / 2,
      y: box.y + (box.meaning === 'new' ? -box.height : box.height) / 2,
    }),
    create: (entering) => {
      entering.attr('class', styles.entry).append('path').attr('class', styles.next);
      entering
        .append('rect')
        .attr('class', kit.box)
        .attr('rx', 5)
        .attr('x', (box) => -box.width / 2)
        .attr('y', (box) => -box.height / 2)
        .attr('width', (box) => box.width)
        .attr('height', (box) => box.height);
      entering.append('text').attr('class', kit.label);
    },
  });
  items
    .attr('data-meaning', (box) => box.meaning)
    .attr('data-variant', (box) => box.variant ?? null)
    .attr('data-tip', (box) => box.tip);
  items.select('path').attr('d', (box) => `M${box.linkX},${-box.height / 2}v${-box.link}`);
  items
    .select('text')
    .attr('font-size', (box) => box.fontSize)
    .text((box) => box.label);
  animate(items.select('rect'), duration)
    .attr('x', (box) => -box.width / 2)
    .attr('y', (box) => -box.height / 2)
    .attr('width', (box) => box.width)
    .attr('height', (box) => box.height);
  // What travels passes over what stays.
  items.filter((box) => box.meaning === 'moving').raise();
}

function drawNotes(layer: Layer, { captions, marker, arrows }: Scene, duration: number): void {
  joinItems(layer, {
    name: 'caption',
    data: captions,
    key: idOf,
    duration,
    at: (caption) => caption,
    create: (entering) => entering.append('text').attr('class', (caption) => styles[caption.role]),
  })
    .select('text')
    .text((caption) => caption.text);

  joinItems(layer, {
    name: 'arrow',
    data: arrows,
    key: idOf,
    duration,
    create: (entering) => entering.attr('data-meaning', 'moving').append('path').attr('class', styles.arrow),
  })
    .select('path')
    .attr('d', (arrow) => arrow.path);

  const markers = joinItems(layer, {
    name: 'marker',
    data: marker ? [marker] : [],
    key: () => 'marker',
    duration,
    at: ({ x }) => ({ x, y: MARKER_HEIGHT }),
    create: (entering) => {
      entering.attr('class', styles.marker).append('path').attr('d', 'M-5,-8h10l-5,7z');
      entering
        .append('text')
        .attr('class', kit.label)
        .attr('y', -16)
        .attr('x', ({ x, labelX }) => labelX - x);
    },
  });
  markers.attr('data-meaning', ({ meaning }) => meaning).attr('data-tip', ({ tip }) => tip);
  animate(
    markers.select('text').text(({ label }) => label),
    duration,
  ).attr('x', ({ x, labelX }) => labelX - x);
}

/** Draws one or two tables, and moves each bucket and entry from where it was in the last scene. */
export function Tables({
  scene,
  duration,
  label,
}: {
  scene: Scene;
  duration: number;
  label: string;
}): ReactNode {
  const notes = useDrawing(scene, duration, drawNotes);
  const buckets = useDrawing(scene, duration, drawBuckets);
  const entries = useDrawing(scene, duration, drawEntries);
  return (
    <svg
      className={`${kit.canvas} ${styles.tables}`}
      width={scene.width}
      height={scene.height}
      role="img"
      aria-label={label}
    >
      <g ref={notes} />
      <g ref={buckets} />
      <g ref={entries} />
    </svg>
  );
}
