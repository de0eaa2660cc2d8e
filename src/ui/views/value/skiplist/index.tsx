import { type ReactNode, useMemo } from 'react';
import { useMessages } from '../../../i18n';
import { Legend } from '../../kit';
import { Diagram } from '../diagram/Diagram';
import { Hint, isNarrow, roomBetweenStrips, Strip, WindowSlider } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { Facts } from './Facts';
import { layOutSkiplist } from './layout';
import { describeIn } from './sentences';
import { words } from './words';

function Picture({ picture, event, size, duration, onMoveWindow }: EncodingProps<'skiplist'>): ReactNode {
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(
    () => layOutSkiplist(picture, event, { width, height }, text),
    [picture, event, width, height, text],
  );
  const showsAll =
    drawing.labels.filter(({ text: label }) => label.startsWith('#')).length === picture.length;
  const isSearch = event?.kind === 'search' || event?.kind === 'found';
  const isChange = event?.kind === 'insert' || event?.kind === 'delete';

  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Facts picture={picture} event={event} isNarrow={isNarrow(size)} />
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        {!showsAll && (
          <WindowSlider position={picture.position} length={picture.length} onMove={onMoveWindow} />
        )}
        {isSearch && (
          <Legend
            items={[
              { meaning: 'examined', label: text.legend.path },
              { meaning: 'expired', label: text.legend.refused },
            ]}
          />
        )}
        {isChange && (
          <Legend
            items={[
              { meaning: 'new', label: text.legend.added },
              { meaning: 'moving', label: text.legend.changed },
            ]}
          />
        )}
        <Hint>{text.key}</Hint>
      </Strip>
    </>
  );
}

export const encoding: Encoding<'skiplist'> = {
  Picture,
  describe: { en: describeIn('en'), zh: describeIn('zh') },
};
