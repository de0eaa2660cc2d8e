import type { ReactNode } from 'react';

const PATHS = {
  play: 'M5 3.2v9.6L13 8z',
  pause: 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z',
  back: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  skip: 'M3.5 3.5 8 8l-4.5 4.5M12 3.5v9',
  replay: 'M3 8a5 5 0 1 0 1.6-3.7M4 1.8v3h3',
  undo: 'M5.5 3 2.5 6l3 3M2.8 6h7a3.5 3.5 0 0 1 0 7H7',
  clock: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.2l2 1.3',
  folder: 'M2 4h4l1.5 1.5H14V13H2z',
  download: 'M8 2.5v7.5M4.8 7 8 10.2 11.2 7M3 13h10',
  present: 'M2 3h12v7.5H2zM8 10.5V13M5 13.5h6',
  moon: 'M13.5 9.6A5.8 5.8 0 0 1 6.4 2.5a5.8 5.8 0 1 0 7.1 7.1',
  sun: 'M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4M8 1.3v1.2M8 13.5v1.2M1.3 8h1.2M13.5 8h1.2M3.3 3.3l.8.8M11.9 11.9l.8.8M3.3 12.7l.8-.8M11.9 4.1l.8-.8',
  up: 'M4 9.8l4-4 4 4',
  down: 'M4 6.2l4 4 4-4',
  check: 'M3.2 8.6 6.4 11.8l6.4-7.2',
  cross: 'M4 4l8 8M12 4l-8 8',
  edit: 'M2.8 13.2l.7-3 7.3-7.3 2.3 2.3-7.3 7.3zM9.4 4.3l2.3 2.3',
  arrow: 'M3 8h10M9 4l4 4-4 4',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg
      width="16"
      height="16"
      viewBox="0 0 16 16"
      aria-hidden="true"
      fill={name === 'play' || name === 'pause' ? 'currentColor' : 'none'}
      stroke="currentColor"
      strokeWidth="1.6"
      strokeLinecap="round"
      strokeLinejoin="round"
      style={{ flex: 'none' }}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
