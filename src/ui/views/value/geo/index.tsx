import { type ReactNode, useMemo } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Legend } from '../../kit';
import { Diagram } from '../diagram/Diagram';
import { ReadAs } from '../diagram/ReadAs';
import { Fact, Hint, isNarrow, MemoryFact, roomBetweenStrips, Strip } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { layOutGeo } from './layout';
import { describe } from './sentences';
import { words } from './words';

function span(from: number, to: number): string {
  return `${formatNumber(from, 3)}° … ${formatNumber(to, 3)}°`;
}

function Picture({ picture, event, subject, size, duration }: EncodingProps<'geo'>): ReactNode {
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(
    () => layOutGeo(picture, event, { width, height }, text),
    [picture, event, width, height, text],
  );
  const { length, points, viewport, area } = picture;
  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Fact name={text.members}>{formatNumber(length)}</Fact>
        {points.length < length && <Fact name={text.drawn}>{formatNumber(points.length)}</Fact>}
        <Fact name={text.encoding}>{picture.encoding}</Fact>
        <MemoryFact bytes={picture.bytes} />
        <ReadAs subject={subject} as="zset" />
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        <Hint>
          {text.longitude} {span(viewport.west, viewport.east)} · {text.latitude}{' '}
          {span(viewport.south, viewport.north)}
        </Hint>
        {area.length > 0 && (
          <>
            <Legend
              items={[
                { meaning: 'examined', label: text.current },
                { meaning: 'new', label: text.kept },
              ]}
            />
            <Hint>{text.rejected}</Hint>
          </>
        )}
      </Strip>
    </>
  );
}

export const encoding: Encoding<'geo'> = { Picture, describe };
