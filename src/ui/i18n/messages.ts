export type Language = 'en' | 'zh';

export type Localized<Value = string> = Record<Language, Value>;

export const LOCALES: Localized = { en: 'en', zh: 'zh-CN' };

/**
 * A component's texts, kept beside it. The English ones set the shape, so the compiler rejects a Chinese
 * one that is missing or extra. A text with variable parts is a function.
 */
export function defineMessages<Messages>(messages: {
  en: Messages;
  zh: NoInfer<Messages>;
}): Localized<Messages> {
  return messages;
}

/** The first of the browser's preferred languages that the page speaks. */
export function preferredLanguage(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => tag.toLowerCase().split('-')[0]).find((code) => code in LOCALES);
  return spoken === 'zh' ? 'zh' : 'en';
}
