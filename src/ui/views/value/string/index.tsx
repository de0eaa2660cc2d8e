import { type ReactNode, useMemo } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Diagram } from '../diagram/Diagram';
import { ReadAs } from '../diagram/ReadAs';
import { ChangeFact, Hint, isNarrow, MemoryFact, Strip } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { layOutString } from './layout';
import { describeIn } from './sentences';
import { words } from './words';

function Picture({ picture, event, subject, size, duration }: EncodingProps<'string'>): ReactNode {
  const text = useMessages(words);
  const drawing = useMemo(
    () => layOutString(picture, event, size.width, text),
    [picture, event, size.width, text],
  );
  const before = event?.kind === 'rewrite' ? event.before : picture;
  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <ChangeFact name={text.encoding} before={before.encoding} after={picture.encoding} />
        <ChangeFact
          name={text.length}
          before={formatNumber(before.length)}
          after={formatNumber(picture.length)}
        />
        {picture.sds && (
          <ChangeFact
            name={text.capacity}
            before={formatNumber((before.sds ?? picture.sds).capacity)}
            after={formatNumber(picture.sds.capacity)}
          />
        )}
        <MemoryFact before={before.bytes} bytes={picture.bytes} />
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        <ReadAs subject={subject} as={picture.text.startsWith('HYLL') ? 'hyperloglog' : 'bitmap'} />
        <Hint>{text.hint}</Hint>
      </Strip>
    </>
  );
}

export const encoding: Encoding<'string'> = {
  Picture,
  describe: { en: describeIn('en'), zh: describeIn('zh') },
};
