import { easeCubicInOut } from 'd3-ease';
import { type BaseType, select, type Selection } from 'd3-selection';
import type { Transition } from 'd3-transition';
import 'd3-transition';
import { type RefObject, useEffectEvent, useLayoutEffect, useRef } from 'react';

export type Layer = Selection<SVGGElement, unknown, null, undefined>;
export type Items<Datum> = Selection<SVGGElement, Datum, SVGGElement, unknown>;

/** Starts a transition on the page's one easing curve. A new one takes over from where the last had got to. */
export function animate<Element extends BaseType, Datum, Parent extends BaseType, ParentDatum>(
  selection: Selection<Element, Datum, Parent, ParentDatum>,
  duration: number,
): Transition<Element, Datum, Parent, ParentDatum> {
  return selection.transition().duration(duration).ease(easeCubicInOut);
}

/**
 * Hands a `<g ref={…}>` to D3, and calls `draw` whenever `scene` changes (so memoise it). The first drawing
 * gets a duration of 0. Pass the view's `duration`, which is already 0 under reduced motion.
 */
export function useDrawing<Scene>(
  scene: Scene,
  duration: number,
  draw: (layer: Layer, scene: Scene, duration: number) => void,
): RefObject<SVGGElement | null> {
  const ref = useRef<SVGGElement>(null);
  const redraw = useEffectEvent((next: Scene) => {
    const element = ref.current;
    if (element) draw(select(element), next, element.hasChildNodes() ? duration : 0);
  });
  useLayoutEffect(() => redraw(scene), [scene]);
  return ref;
}

export interface Point {
  x: number;
  y: number;
}

export interface Join<Datum> {
  /** Tells these items from others in the same layer. */
  name: string;
  data: readonly Datum[];
  key: (datum: Datum) => string;
  duration: number;
  /** Appends the children of new items. */
  create: (entering: Items<Datum>) => void;
  /** Where an item belongs, and where a new one comes from (by default, the same place). */
  at?: (datum: Datum) => Point;
  from?: (datum: Datum) => Point;
}

/**
 * Keeps one `<g>` for each datum: new ones fade in, known ones travel to their place, and the rest fade out.
 * Returns those that stay, for the caller to update their children.
 */
export function joinItems<Datum>(layer: Layer, join: Join<Datum>): Items<Datum> {
  const { name, data, key, duration, create, at, from = at } = join;
  const translate = (place: typeof at) => (datum: Datum) => {
    const point = place?.(datum) ?? { x: 0, y: 0 };
    return `translate(${point.x},${point.y})`;
  };
  const known = layer.selectChildren<SVGGElement, Datum>(`[data-item="${name}"]`).data(data, key);
  const entering = known
    .enter()
    .append('g')
    .attr('data-item', name)
    .attr('opacity', 0)
    .attr('transform', translate(from))
    .call(create);
  const items = entering.merge(known);
  if (duration === 0) {
    known.exit().interrupt().remove();
    items.interrupt().attr('opacity', 1).attr('transform', translate(at));
  } else {
    animate(known.exit(), duration / 2)
      .attr('opacity', 0)
      .remove();
    // Interrupting first keeps an item that returns while it is fading out.
    animate(items.interrupt(), duration).attr('opacity', 1).attr('transform', translate(at));
  }
  return items;
}
