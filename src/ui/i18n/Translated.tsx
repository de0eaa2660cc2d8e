import type { ReactNode } from 'react';
import { useMessages } from './language';
import type { Language, Localized } from './messages';

function Translated({ texts }: { texts: Localized<ReactNode> }): ReactNode {
  return useMessages(texts);
}

/** Words that are stored, such as a console note, written in both languages so that they follow a switch. */
export function translated(write: (language: Language) => ReactNode): ReactNode {
  return <Translated texts={{ en: write('en'), zh: write('zh') }} />;
}
