import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { type Language, type Localized, preferredLanguage } from './messages';

const useLanguageStore = create<{ language: Language }>()(
  persist(() => ({ language: preferredLanguage(globalThis.navigator?.languages ?? []) }), {
    name: 'rehash.language',
  }),
);

export function useLanguage(): Language {
  return useLanguageStore((state) => state.language);
}

export function setLanguage(language: Language): void {
  useLanguageStore.setState({ language });
}

export function useMessages<Messages>(messages: Localized<Messages>): Messages {
  return messages[useLanguage()];
}
