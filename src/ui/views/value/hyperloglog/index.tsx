import { type ReactNode, useMemo } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Diagram } from '../diagram/Diagram';
import { ReadAs } from '../diagram/ReadAs';
import {
  ChangeFact,
  Fact,
  isNarrow,
  MemoryFact,
  roomBetweenStrips,
  Strip,
  WindowSlider,
} from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { layOutHyperLogLog } from './layout';
import { describe } from './sentences';
import { words } from './words';

function Picture(props: EncodingProps<'hyperloglog'>): ReactNode {
  const { picture, event, subject, size, duration, onMoveWindow } = props;
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(
    () => layOutHyperLogLog(picture, event?.kind === 'observe' ? event : null, { width, height }, text),
    [picture, event, width, height, text],
  );
  const form = picture.runs === null ? text.dense : text.sparse;
  const promotion = event?.kind === 'promote' ? event : null;
  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Fact name={text.estimate}>{formatNumber(picture.estimate)}</Fact>
        <ChangeFact name={text.form} before={promotion ? text.sparse : form} after={form} />
        <ChangeFact
          name={text.bytes}
          before={formatNumber(promotion?.sparseLength ?? picture.length)}
          after={formatNumber(picture.length)}
        />
        <MemoryFact bytes={picture.bytes} />
        <ReadAs subject={subject} as="string" />
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        <WindowSlider
          position={picture.position}
          length={picture.registerCount}
          origin={0}
          onMove={onMoveWindow}
        />
      </Strip>
    </>
  );
}

export const encoding: Encoding<'hyperloglog'> = { Picture, describe };
