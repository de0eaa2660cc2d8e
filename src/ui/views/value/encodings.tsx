import { lazy, type ReactNode, Suspense } from 'react';
import type { Subject } from '../../../engine/frames/subject';
import type { ValueEvent, ValuePicture } from '../../../engine/frames/value';
import type { Language } from '../../i18n';
import type { ViewProps } from '../definition';
import { keyName } from '../kit';
import type { Encoding, PictureKind } from './encoding';

interface SentenceProps {
  picture: ValuePicture;
  event: ValueEvent | null;
  subject: Subject;
  language: Language;
}

type Part = { view: ViewProps<'value'> } | { sentence: SentenceProps };

/** One component gives both the drawing and the sentence, so that the two arrive together. */
function lazily<Kind extends PictureKind>(
  load: () => Promise<{ encoding: Encoding<Kind> }>,
): (part: Part) => ReactNode {
  return lazy(async () => {
    // The table below gives it only pictures of its own kind, which the compiler cannot follow.
    const { Picture, describe } = (await load()).encoding as unknown as Encoding<PictureKind>;
    return {
      default: (part: Part): ReactNode => {
        if ('view' in part) return <Picture {...part.view} />;
        const { picture, event, subject, language } = part.sentence;
        return describe[language](picture, event, subject.kind === 'value' && keyName(subject.key));
      },
    };
  });
}

/** Each kind of picture has a folder with its drawing and its words, loaded when it is first shown. */
const ENCODINGS: Record<PictureKind, (part: Part) => ReactNode> = {
  skiplist: lazily(() => import('./skiplist')),
  string: lazily(() => import('./string')),
  listpack: lazily(() => import('./listpack')),
  intset: lazily(() => import('./intset')),
  quicklist: lazily(() => import('./quicklist')),
  stream: lazily(() => import('./stream')),
  bitmap: lazily(() => import('./bitmap')),
  hyperloglog: lazily(() => import('./hyperloglog')),
  geo: lazily(() => import('./geo')),
  ziplist: lazily(() => import('./ziplist')),
  conversion: lazily(() => import('./conversion')),
  summary: lazily(() => import('./summary')),
};

export function ValueView(view: ViewProps<'value'>): ReactNode {
  const Encoded = ENCODINGS[view.picture.kind];
  return <Encoded view={view} />;
}

export function sentence(props: SentenceProps): ReactNode {
  const Encoded = ENCODINGS[props.picture.kind];
  return (
    <Suspense>
      <Encoded sentence={props} />
    </Suspense>
  );
}
