import { type RefCallback, useCallback, useState } from 'react';
import type { Size } from '../views/definition';

/** The room inside an element's padding, or null until it has been laid out. */
export function useSize(): [Size | null, RefCallback<HTMLElement>] {
  const [size, setSize] = useState<Size | null>(null);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      // A phone's hidden pane has no size; the view keeps its last one.
      if (contentRect.width > 0)
        setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [size, ref];
}
