import { type ReactNode, useMemo } from 'react';
import { formatByteSize, formatNumber, useMessages } from '../../../i18n';
import { Diagram } from '../diagram/Diagram';
import { Fact, Hint, isNarrow, MemoryFact, roomBetweenStrips, Strip, WindowSlider } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { ZiplistSwitch } from '../ziplist/ZiplistSwitch';
import { layOutQuicklist } from './layout';
import { describe } from './sentences';
import { words } from './words';

function Picture({
  picture,
  event,
  subject,
  size,
  duration,
  onMoveWindow,
}: EncodingProps<'quicklist'>): ReactNode {
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(
    () => layOutQuicklist(picture, event, { width, height }, text),
    [picture, event, width, height, text],
  );
  const { length, maxNodeLength, compressDepth } = picture;
  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Fact name={text.elements}>{formatNumber(length)}</Fact>
        <Fact name={text.nodes}>{formatNumber(picture.nodeCount)}</Fact>
        <Fact name={text.limit} tip={`list-max-listpack-size = ${picture.fill}\n${text.limitTip}`}>
          {maxNodeLength === null ? formatByteSize(picture.maxNodeBytes) : text.count(maxNodeLength)}
        </Fact>
        {compressDepth > 0 && (
          <Fact name="list-compress-depth" tip={`list-compress-depth\n${text.depthTip}`}>
            {formatNumber(compressDepth)}
          </Fact>
        )}
        <MemoryFact bytes={picture.bytes} />
        {picture.nodeCount === 1 && <ZiplistSwitch subject={subject} isShown={false} />}
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={picture.encoding} />
      <Strip>
        {!drawing.showsAll && (
          <WindowSlider position={picture.position} length={length} onMove={onMoveWindow} />
        )}
        {length > 0 && <Hint>{drawing.isInRows ? text.rowHint : text.hint}</Hint>}
      </Strip>
    </>
  );
}

export const encoding: Encoding<'quicklist'> = { Picture, describe };
