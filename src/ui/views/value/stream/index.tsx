import { type ReactNode, useMemo } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Diagram } from '../diagram/Diagram';
import { Fact, Hint, isNarrow, MemoryFact, roomBetweenStrips, Strip, WindowSlider } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { layOutStream } from './layout';
import { describeIn } from './sentences';
import { words } from './words';

function Picture({ picture, event, size, duration, onMoveWindow }: EncodingProps<'stream'>): ReactNode {
  const text = useMessages(words);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(
    () => layOutStream(picture, event, { width, height }, text),
    [picture, event, width, height, text],
  );
  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Fact name={text.entries} tip="XLEN">
          {formatNumber(picture.length)}
        </Fact>
        <Fact name={text.listpacks} tip="XINFO STREAM: radix-tree-keys">
          {formatNumber(picture.nodeCount)}
        </Fact>
        <Fact name={text.treeNodes} tip="XINFO STREAM: radix-tree-nodes">
          {formatNumber(picture.treeNodeCount)}
        </Fact>
        <MemoryFact bytes={picture.bytes} />
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={text.name} />
      <Strip>
        {picture.length > 1 && (
          <WindowSlider position={picture.position} length={picture.length} onMove={onMoveWindow} />
        )}
        {picture.open && <Hint>{text.hint}</Hint>}
      </Strip>
    </>
  );
}

export const encoding: Encoding<'stream'> = {
  Picture,
  describe: { en: describeIn('en'), zh: describeIn('zh') },
};
