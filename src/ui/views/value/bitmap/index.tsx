import { type ReactNode, useMemo } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Diagram } from '../diagram/Diagram';
import { ReadAs } from '../diagram/ReadAs';
import { ChangeFact, Hint, MemoryFact, roomBetweenStrips, Strip, WindowSlider } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { layOutBitmap } from './layout';
import { describe } from './sentences';
import { words } from './words';

function Picture({
  picture,
  event,
  subject,
  size,
  duration,
  onMoveWindow,
}: EncodingProps<'bitmap'>): ReactNode {
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const use = event?.kind === 'bits' ? event : null;
  const drawing = useMemo(
    () => layOutBitmap(picture, use, { width, height }, text),
    [picture, use, width, height, text],
  );
  const { length } = picture;
  const before = use?.action === 'set' ? use.formerLength : length;
  return (
    <>
      <Strip>
        <ChangeFact name={text.bits} before={formatNumber(before * 8)} after={formatNumber(length * 8)} />
        <ChangeFact name={text.bytes} before={formatNumber(before)} after={formatNumber(length)} />
        <MemoryFact bytes={picture.bytes} />
        <ReadAs subject={subject} as="string" />
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        {!drawing.showsAll && (
          <WindowSlider position={picture.position} length={length} origin={0} onMove={onMoveWindow} />
        )}
        <Hint>{text.hint}</Hint>
      </Strip>
    </>
  );
}

export const encoding: Encoding<'bitmap'> = { Picture, describe };
