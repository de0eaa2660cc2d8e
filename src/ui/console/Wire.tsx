import type { ReactNode } from 'react';
import { encodeReply } from '../../engine/protocol/encode-reply';
import { quote } from '../../engine/protocol/split-arguments';
import { defineMessages, formatNumber, plural, useMessages } from '../i18n';
import styles from './Console.module.css';
import { interpretLine } from './interpret-line';
import type { TranscriptEntry } from './transcript';

const messages = defineMessages({
  en: {
    sent: (bytes: number) => `→ sent ${plural(bytes, 'byte')}`,
    received: (bytes: number) => `← received ${plural(bytes, 'byte')}`,
    abridged: '← the part shown above, encoded by itself',
  },
  zh: {
    sent: (bytes) => `→ 发送 ${formatNumber(bytes)} 字节`,
    received: (bytes) => `← 收到 ${formatNumber(bytes)} 字节`,
    abridged: '← 仅对上面显示的部分编码',
  },
});

const MOST_SHOWN_BYTES = 2000;

function Bytes({ label, bytes }: { label: string; bytes: string }): ReactNode {
  const lines = bytes.slice(0, MOST_SHOWN_BYTES).split('\r\n');
  return (
    <div className={styles.wire} data-testid="wire">
      <small>{label}</small>{' '}
      {lines.map((line, index) => (
        <span key={index}>
          {quote(line)
            .slice(1, -1)
            .replaceAll(/\\(.)/g, (escape, mark) => (mark === '"' ? mark : escape))}
          {index < lines.length - 1 && <i>\r\n</i>}
        </span>
      ))}
      {bytes.length > MOST_SHOWN_BYTES && '…'}
    </div>
  );
}

/** A request or a reply as it travels, in RESP. */
export default function Wire({ entry }: { entry: TranscriptEntry }): ReactNode {
  const text = useMessages(messages);
  if (entry.kind === 'reply' && !entry.isRemark) {
    const bytes = encodeReply(entry.reply, entry.protocol);
    const isAbridged = entry.hiddenItems > 0 || Boolean(entry.hiddenBytes);
    return <Bytes label={isAbridged ? text.abridged : text.received(bytes.length)} bytes={bytes} />;
  }
  const meaning = entry.kind === 'input' ? interpretLine(entry.line) : null;
  if (meaning?.kind !== 'command') return null;
  const bytes = encodeReply(meaning.argv, 2);
  return <Bytes label={text.sent(bytes.length)} bytes={bytes} />;
}
