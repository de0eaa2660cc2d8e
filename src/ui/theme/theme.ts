import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { useMediaQuery } from '../widgets/media';

export type Theme = 'light' | 'dark';

/** Null follows the system. */
const useChoice = create<{ theme: Theme | null }>()(
  persist((): { theme: Theme | null } => ({ theme: null }), { name: 'rehash.theme' }),
);

export function useTheme(): Theme {
  const system = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  return useChoice((state) => state.theme) ?? system;
}

export function setTheme(theme: Theme): void {
  useChoice.setState({ theme });
}
