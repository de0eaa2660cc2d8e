import { useEffect, useState } from 'react';
import type { Summaries } from '../../engine/catalog/summaries/summary';
import { type Localized, useLanguage } from '../i18n';

const LOADERS: Localized<() => Promise<{ SUMMARIES: Summaries }>> = {
  en: () => import('../../engine/catalog/summaries/en'),
  zh: () => import('../../engine/catalog/summaries/zh'),
};

/** The commands' summaries in the reader's language. They are fetched when first wanted, and null till then. */
export function useSummaries(wanted = true): Summaries | null {
  const language = useLanguage();
  const [loaded, setLoaded] = useState<Partial<Localized<Summaries>>>({});
  useEffect(() => {
    if (!wanted) return;
    void LOADERS[language]().then(({ SUMMARIES }) =>
      setLoaded((known) => ({ ...known, [language]: SUMMARIES })),
    );
  }, [language, wanted]);
  return loaded[language] ?? null;
}
