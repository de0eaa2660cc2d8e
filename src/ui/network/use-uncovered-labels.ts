import { type RefObject, useEffect, useRef } from 'react';

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function isVisible({ opacity, visibility }: CSSStyleDeclaration): boolean {
  return opacity !== '0' && visibility !== 'hidden';
}

function markCovered(layer: HTMLElement): void {
  const labels = [...layer.querySelectorAll(':scope > :not(:empty)')]
    .filter((label) => isVisible(getComputedStyle(label)))
    .map((label) => ({ label, box: label.getBoundingClientRect() }));
  const taken: DOMRect[] = [];
  for (const { label, box } of labels) {
    const isCovered = taken.some((other) => overlap(box, other));
    label.toggleAttribute('data-covered', isCovered);
    if (!isCovered) taken.push(box);
  }
}

/** Labels in flight cross each other's paths. While two of the layer's overlap, the later is drawn as a dot. */
export function useUncoveredLabels(isAnyInFlight: boolean): RefObject<HTMLDivElement | null> {
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = layer.current!;
    let request = 0;
    const check = (): void => {
      markCovered(element);
      if (isAnyInFlight) request = requestAnimationFrame(check);
    };
    check();
    return () => cancelAnimationFrame(request);
  }, [isAnyInFlight]);
  return layer;
}
