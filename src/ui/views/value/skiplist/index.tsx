import { type ReactNode, useMemo } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Legend } from '../../kit';
import { Diagram } from '../diagram/Diagram';
import { OfferMap } from '../diagram/ReadAs';
import { Hint, isNarrow, roomBetweenStrips, Strip, WindowSlider } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { Facts } from './Facts';
import { layOutSkiplist } from './layout';
import { hasChart, levelCounts } from './levels';
import { describeIn } from './sentences';
import { words } from './words';

function Picture({
  picture,
  event,
  subject,
  size,
  duration,
  onMoveWindow,
}: EncodingProps<'skiplist'>): ReactNode {
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(
    () => layOutSkiplist(picture, event, { width, height }, text),
    [picture, event, width, height, text],
  );
  const isSearch = event?.kind === 'search' || event?.kind === 'found';
  const isChange = event?.kind === 'insert' || event?.kind === 'delete';

  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Facts picture={picture} event={event} isNarrow={isNarrow(size)} />
        {event === null && <OfferMap subject={subject} scores={picture.nodes.map(({ score }) => score)} />}
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        {!drawing.showsAll && (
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
              ...(event.kind === 'insert' ? [{ meaning: 'new' as const, label: text.legend.added }] : []),
              { meaning: 'moving', label: text.legend.changed },
            ]}
          />
        )}
        {(hasChart(size) || (!isSearch && !isChange)) && <Hint>{text.key}</Hint>}
        {!hasChart(size) && (
          <Hint>
            {text.perLevel}:{' '}
            {levelCounts(picture)
              .map((count) => formatNumber(count))
              .join(' · ')}
          </Hint>
        )}
      </Strip>
    </>
  );
}

export const encoding: Encoding<'skiplist'> = {
  Picture,
  describe: { en: describeIn('en'), zh: describeIn('zh') },
};
