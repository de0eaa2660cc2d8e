import { persisted } from '../storage/persisted';
import { useMediaQuery } from '../widgets/media';

export type Theme = 'light' | 'dark';

/** Null follows the system. */
const chosen = persisted<Theme | null>('theme', null, (stored) => stored === 'light' || stored === 'dark');

export function useTheme(): Theme {
  const system = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  return chosen.use() ?? system;
}

export function setTheme(theme: Theme): void {
  chosen.set(theme);
}
