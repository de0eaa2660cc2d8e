import { type ReactNode, useMemo } from 'react';
import type { Fate } from '../../../../engine/frames/encodings';
import { defineMessages, formatNumber, useMessages } from '../../../i18n';
import { Legend } from '../../kit';
import { Diagram } from '../diagram/Diagram';
import {
  ChangeFact,
  Fact,
  Hint,
  isNarrow,
  MemoryFact,
  roomBetweenStrips,
  Strip,
  WindowSlider,
} from '../diagram/Strip';
import type { EncodingProps } from '../encoding';
import { type ByteContent, layOutBytes } from './byte-rows';
import { FATE_MEANINGS, fateSign } from './content';

const messages = defineMessages({
  en: {
    elements: 'elements',
    limitTip:
      'One element past this limit, the value is converted to another encoding, and it stays that way.',
    used: 'bytes used',
    fates: { added: 'added', updated: 'changed', removed: 'to be removed', shifted: 'moved' },
  },
  zh: {
    elements: '元素',
    limitTip: '元素个数一旦超过这个上限，就会转换成另一种编码，之后不再转回来。',
    used: '实际字节',
    fates: { added: '新增', updated: '已修改', removed: '将被删除', shifted: '被挪动' },
  },
});

interface PackedProps extends EncodingProps<'listpack' | 'intset'> {
  /** Memoise it. */
  content: ByteContent;
  hint: string;
  /** More for the row of facts. */
  children?: ReactNode;
}

/** A listpack or an intset, byte by byte. */
export function PackedPicture(props: PackedProps): ReactNode {
  const { picture, event, size, duration, onMoveWindow, content, hint, children } = props;
  const text = useMessages(messages);
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(() => layOutBytes(content, { width, height }), [content, width, height]);
  const before = event?.kind === 'edit' ? event.before : picture;
  const fates = (Object.keys(FATE_MEANINGS) as Fate[]).filter((fate) =>
    picture.elements.some((element) => element.fate === fate),
  );

  return (
    <>
      <Strip rows={isNarrow(size) ? 2 : 1}>
        <Fact name={text.elements} tip={`${picture.setting} = ${picture.limit}\n${text.limitTip}`}>
          {formatNumber(picture.length)} / {formatNumber(picture.limit)}
        </Fact>
        <ChangeFact
          name={text.used}
          before={formatNumber(before.byteLength)}
          after={formatNumber(picture.byteLength)}
        />
        <MemoryFact before={before.bytes} bytes={picture.bytes} />
        {children}
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={picture.encoding} />
      <Strip>
        {!drawing.showsAll && (
          <WindowSlider position={picture.position} length={picture.length} onMove={onMoveWindow} />
        )}
        {fates.length > 0 ? (
          <Legend
            items={fates.map((fate) => ({
              meaning: FATE_MEANINGS[fate],
              label: `${fateSign(fate)} ${text.fates[fate]}`,
            }))}
          />
        ) : (
          <Hint>{hint}</Hint>
        )}
      </Strip>
    </>
  );
}
