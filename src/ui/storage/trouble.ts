import { create } from 'zustand';

export type Trouble = 'full' | 'blocked';

/** Why the latest write to each of the browser's two stores failed, if it did. */
export const useTrouble = create<Record<'values' | 'sandbox', Trouble | null>>(() => ({
  values: null,
  sandbox: null,
}));

export function troubleOf(error: unknown): Trouble {
  return error instanceof Error && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
}
