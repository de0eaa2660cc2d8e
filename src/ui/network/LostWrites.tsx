import type { ReactNode } from 'react';
import type { LedgerPicture, WriteList } from '../../engine/world/network/picture';
import { defineMessages, formatClock, formatNumber, plural, useMessages } from '../i18n';
import { keyLabel } from '../views/kit';
import styles from './LostWrites.module.css';
import { nodeName } from './names';

const messages = defineMessages({
  en: {
    lost: (count: number, all: number) =>
      `${formatNumber(count)} of ${plural(all, 'acknowledged write')} lost`,
    disputed: (count: number) => `${plural(count, 'acknowledged write')} on only one of two masters`,
    lostHint: 'Each was answered with success, and no master has it now.',
    loneHint: 'Each was answered with success, and the server no longer has it.',
    disputedHint: 'When one master becomes the other’s replica, it drops its own writes.',
    earlier: (count: number) => `${formatNumber(count)} earlier ones are not listed.`,
  },
  zh: {
    lost: (count, all) => `已确认的 ${formatNumber(all)} 次写入中，丢了 ${formatNumber(count)} 次`,
    disputed: (count) => `${formatNumber(count)} 次已确认的写入只在其中一个主节点上`,
    lostHint: '客户端都收到过成功应答，但现在没有一个主节点还有它们。',
    loneHint: '客户端都收到过成功应答，但服务器上已经没有它们了。',
    disputedHint: '一旦某个主节点变成另一个的从节点，它自己的写入就会被丢弃。',
    earlier: (count) => `更早的 ${formatNumber(count)} 次没有列出。`,
  },
});

const WORD_COLUMNS = 24;

function Writes(props: {
  kind: 'lost' | 'disputed';
  list: WriteList;
  title: string;
  isOpen: boolean;
  isLone: boolean;
}): ReactNode {
  const text = useMessages(messages);
  const { count, writes } = props.list;
  if (count === 0) return null;
  return (
    <details className={styles.writes} data-kind={props.kind} open={props.isOpen}>
      <summary>{props.title}</summary>
      <p>
        {props.isLone ? text.loneHint : text[`${props.kind}Hint`]}{' '}
        {count > writes.length && text.earlier(count - writes.length)}
      </p>
      <ol tabIndex={0} aria-label={props.title}>
        {writes.map(({ argv, db, node, atMs }, index) => (
          <li key={index}>
            <time>{formatClock(atMs)}</time>{' '}
            <code>{argv.map((word) => keyLabel(word, WORD_COLUMNS)).join(' ')}</code>{' '}
            <span>
              {!props.isLone && nodeName(node)}
              {db !== 0 && ` db ${db}`}
            </span>
          </li>
        ))}
      </ol>
    </details>
  );
}

/** Nothing at all while every acknowledged write is safe. */
export function LostWrites({
  ledger: { acknowledged, lost, disputed },
  isLone = false,
}: {
  ledger: LedgerPicture;
  /** There is only one node, so there is no need to speak of masters. */
  isLone?: boolean;
}): ReactNode {
  const text = useMessages(messages);
  return (
    <>
      <Writes kind="lost" list={lost} title={text.lost(lost.count, acknowledged)} isOpen isLone={isLone} />
      <Writes
        kind="disputed"
        list={disputed}
        title={text.disputed(disputed.count)}
        isOpen={false}
        isLone={isLone}
      />
    </>
  );
}
