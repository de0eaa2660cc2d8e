import { type ReactNode, type SyntheticEvent, useLayoutEffect, useRef, useState } from 'react';
import styles from './kit.module.css';

const GAP = 8;

function Tooltip({ text, anchor }: { text: string; anchor: DOMRect }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { width, height } = ref.current!.getBoundingClientRect();
    const { offsetWidth, style } = ref.current!;
    // A presentation enlarges the page, and with it the lengths that are set here.
    const zoom = width / offsetWidth;
    const centred = anchor.left + (anchor.width - width) / 2;
    const above = anchor.top - height - GAP;
    style.left = `${Math.max(GAP, Math.min(centred, innerWidth - width - GAP)) / zoom}px`;
    style.top = `${(above >= GAP ? above : anchor.bottom + GAP) / zoom}px`;
  }, [text, anchor]);
  const [title, ...details] = text.split('\n');
  return (
    <div ref={ref} role="tooltip" className={styles.tooltip}>
      <strong>{title}</strong>
      {details.join('\n')}
    </div>
  );
}

/**
 * Shows the `data-tip` of whatever is hovered, tapped or focused inside it: a title, then a detail a line.
 * The stage wraps every view in one, so a view only sets the attribute (and `tabindex` on what matters most).
 */
export function TooltipArea({ children, className }: { children: ReactNode; className?: string }): ReactNode {
  const [tip, setTip] = useState<{ text: string; anchor: DOMRect } | null>(null);
  const hide = (): void => setTip(null);
  const show = (event: SyntheticEvent): void => {
    const owner = (event.target as Element).closest('[data-tip]');
    setTip(owner && { text: owner.getAttribute('data-tip')!, anchor: owner.getBoundingClientRect() });
  };
  return (
    <div
      className={className}
      onPointerOver={show}
      onFocus={show}
      onBlur={hide}
      onScrollCapture={hide}
      onPointerLeave={(event) => event.pointerType === 'mouse' && hide()}
      onKeyDown={(event) => event.key === 'Escape' && hide()}
    >
      {children}
      {tip && <Tooltip {...tip} />}
    </div>
  );
}
