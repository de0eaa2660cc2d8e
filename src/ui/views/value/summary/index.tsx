import { type ReactNode, useMemo } from 'react';
import { defineMessages, formatByteSize, formatNumber, plural, useMessages } from '../../../i18n';
import { bold, Button, code, rich, useWorld } from '../../kit';
import { Diagram } from '../diagram/Diagram';
import styles from '../diagram/diagram.module.css';
import { Fact, MemoryFact, roomBetweenStrips, Strip } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { layOutSummary } from './layout';

const messages = defineMessages({
  en: {
    elements: 'elements',
    buckets: 'buckets',
    entries: 'dict entries',
    open: 'Open in the Hash table view',
  },
  zh: { elements: '元素', buckets: '桶', entries: 'dictEntry', open: '在哈希表视图中打开' },
});

function Picture({ picture, subject, size, duration }: EncodingProps<'summary'>): ReactNode {
  const text = useMessages(messages);
  const { chooseSubject } = useWorld();
  const { width, height } = roomBetweenStrips(size);
  const drawing = useMemo(() => layOutSummary(picture, { width, height }), [picture, width, height]);
  const { table } = picture;
  return (
    <>
      <Strip>
        <Fact name={text.elements}>{formatNumber(picture.length)}</Fact>
        <MemoryFact bytes={picture.bytes} />
        {table && (
          <>
            <Fact name={text.buckets}>
              {formatNumber(table.buckets)} · {formatByteSize(table.bucketBytes)}
            </Fact>
            <Fact name={text.entries}>{formatByteSize(table.entryBytes)}</Fact>
            <Button className={styles.action} onClick={() => chooseSubject(subject, 'dict')}>
              {text.open}
            </Button>
          </>
        )}
      </Strip>
      <Diagram drawing={drawing} duration={duration} name={picture.encoding} />
    </>
  );
}

export const encoding: Encoding<'summary'> = {
  Picture,
  describe: {
    en: ({ type, encoding: name, length, bytes, table }, _, key) =>
      rich`${key} is a ${type} of ${plural(length, 'element')} in ${formatByteSize(bytes)}, encoded as a ${bold(name)}${table && rich`: a dict of its own, like the keyspace’s. A lookup takes constant time, but each element is allocated separately (${code('dictFind')})`}.`,
    zh: ({ type, encoding: name, length, bytes, table }, _, key) =>
      rich`${key} 的类型是 ${type}，有 ${formatNumber(length)} 个元素，占 ${formatByteSize(bytes)}，编码为 ${bold(name)}${table && rich`：和键空间一样，它自己就是一个字典。查找是 O(1)，代价是每个元素都要单独分配内存（${code('dictFind')}）`}。`,
  },
};
