import type { Inline } from '../prose';

export interface Bilingual<Value = string> {
  en: Value;
  zh: Value;
}

/** The drill's own texts mark code with backticks, and nothing else. */
export function inlines(text: string): Inline[] {
  return text.split('`').map((part, index) => (index % 2 ? { kind: 'code', text: part } : part));
}
