import { persisted } from '../storage/persisted';
import { type Language, type Localized, preferredLanguage } from './messages';

const chosen = persisted<Language>(
  'language',
  preferredLanguage(globalThis.navigator?.languages ?? []),
  (stored) => stored === 'en' || stored === 'zh',
);

export function useLanguage(): Language {
  return chosen.use();
}

export function setLanguage(language: Language): void {
  chosen.set(language);
}

export function useMessages<Messages>(messages: Localized<Messages>): Messages {
  return messages[useLanguage()];
}
