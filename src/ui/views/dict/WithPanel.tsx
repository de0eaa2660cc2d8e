import type { ReactNode } from 'react';
import type { Size } from '../definition';
import styles from './tables.module.css';

const PANEL_WIDTH = 232;
const PANEL_GAP = 14;
const NARROWEST_BESIDE = 700;
const PANEL_HEIGHT_BELOW = 100;

/** The room that the panel leaves: it stands beside the picture or, on a phone, below it. */
export function roomBesidePanel({ width, height }: Size): Size {
  return width < NARROWEST_BESIDE
    ? { width, height: height - PANEL_HEIGHT_BELOW }
    : { width: width - PANEL_WIDTH - PANEL_GAP, height };
}

export function WithPanel({
  size,
  panel,
  children,
}: {
  size: Size;
  panel: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { width, height } = roomBesidePanel(size);
  return (
    <div className={styles.withPanel} style={{ columnGap: PANEL_GAP }}>
      <div className={styles.picture} style={{ width, minHeight: height }}>
        {children}
      </div>
      <div className={styles.panel} style={{ width: width < size.width ? PANEL_WIDTH : width }}>
        {panel}
      </div>
    </div>
  );
}
