import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { Bytes } from '../../../engine/base/bytes';
import type { Exchange, LoopMove, LoopPicture } from '../../../engine/labs/loop/picture';
import { quoteReadably } from '../../../engine/protocol/split-arguments';
import { defineMessages, formatNumber, plural, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import styles from './ByHand.module.css';
import { commandLabel } from './labels';
import { type Piece, piecesOf } from './resp-pieces';

const messages = defineMessages({
  en: {
    label: 'Bytes to send',
    help: 'Write \\r\\n for CR LF, and \\xNN for any byte. Nothing is added for you. They go to a Redis of their own, which starts empty.',
    send: 'Send',
    reconnect: 'New connection',
    log: 'What was sent and received, newest first',
    sent: (count: number) => `You sent ${plural(count, 'byte')}`,
    parsed: 'The parser found',
    received: (count: number) => (count === 0 ? 'No answer' : `Redis sent ${plural(count, 'byte')}`),
    nothing: 'no whole command',
    incomplete: 'It waits for more bytes.',
    closed: 'Redis hung up. The next bytes open a new connection.',
    types: {
      '*': (count: string) => (count === '-1' ? 'null array' : `array of ${count}`),
      $: (count: string) => (count === '-1' ? 'null' : `${count}-byte string`),
      '+': () => 'simple string',
      '-': () => 'error',
      ':': () => 'integer',
      _: () => 'null',
      ',': () => 'double',
      '#': () => 'boolean',
      '(': () => 'big number',
      '=': (count: string) => `${count}-byte text`,
      '%': (count: string) => `map of ${count}`,
      '~': (count: string) => `set of ${count}`,
      '>': (count: string) => `push of ${count}`,
      '|': (count: string) => `${count} attributes`,
    } as Record<string, (rest: string) => string>,
  },
  zh: {
    label: '要发送的字节',
    help: '用 \\r\\n 表示回车换行，用 \\xNN 表示任意字节，不会自动补任何内容。对面是一个独立的空 Redis。',
    send: '发送',
    reconnect: '重新连接',
    log: '收发记录，最新的在最上面',
    sent: (count) => `你发送了 ${formatNumber(count)} 字节`,
    parsed: '解析结果',
    received: (count) => (count === 0 ? '没有回复' : `Redis 回复了 ${formatNumber(count)} 字节`),
    nothing: '没有完整的命令',
    incomplete: '它还在等后面的字节。',
    closed: 'Redis 断开了连接。再发送会重新连接。',
    types: {
      '*': (count) => (count === '-1' ? '空数组（null）' : `数组，${count} 个元素`),
      $: (count) => (count === '-1' ? '空值' : `字符串，${count} 字节`),
      '+': () => '简单字符串',
      '-': () => '错误',
      ':': () => '整数',
      _: () => '空值',
      ',': () => '浮点数',
      '#': () => '布尔值',
      '(': () => '大整数',
      '=': (count) => `文本，${count} 字节`,
      '%': (count) => `Map，${count} 对`,
      '~': (count) => `Set，${count} 个元素`,
      '>': (count) => `推送，${count} 个元素`,
      '|': (count) => `${count} 个属性`,
    },
  },
});

const FIRST_REQUEST = String.raw`*1\r\n$4\r\nPING\r\n`;
const REQUEST_HEADER = /^[*$]\d+\r\n$/;

function Pieces({ bytes, isRequest }: { bytes: Bytes; isRequest: boolean }): ReactNode {
  const { types } = useMessages(messages);
  const caption = ({ type, rest, bytes: line }: Piece): string | undefined =>
    isRequest && !REQUEST_HEADER.test(line) ? undefined : types[type]?.(rest);
  return (
    <div className={styles.pieces}>
      {piecesOf(bytes).map((piece, place) => {
        const [, text, ending] = /^(.*?)(\r\n)?$/s.exec(piece.bytes)!;
        const meaning = piece.type === '-' && !isRequest ? 'evicted' : caption(piece) ? 'examined' : 'rest';
        return (
          <span key={place} data-meaning={meaning}>
            <code>
              {quoteReadably(text).slice(1, -1).replaceAll('\\"', '"')}
              {ending && <i>\r\n</i>}
            </code>
            <small>{caption(piece)}</small>
          </span>
        );
      })}
    </div>
  );
}

function ExchangeRow({ exchange }: { exchange: Exchange }): ReactNode {
  const text = useMessages(messages);
  const { sent, commands, received, receivedBytes, isIncomplete, isClosed } = exchange;
  return (
    <li>
      <dl className={styles.exchange}>
        <dt>{text.sent(sent.length)}</dt>
        <dd>
          <Pieces bytes={sent} isRequest />
        </dd>
        <dt>{text.parsed}</dt>
        <dd className={styles.parsed}>
          {commands.length === 0 && <span>{text.nothing}</span>}
          {commands.map((argv, place) => (
            <code key={place}>{commandLabel(argv, 80)}</code>
          ))}
          {isIncomplete && <b>{text.incomplete}</b>}
        </dd>
        <dt>{text.received(receivedBytes)}</dt>
        <dd>
          <Pieces bytes={received} isRequest={false} />
          {receivedBytes > received.length && '…'}
          {isClosed && <b>{text.closed}</b>}
        </dd>
      </dl>
    </li>
  );
}

/** A raw connection: the learner writes a request's bytes, and sees what the parser makes of them. */
export function ByHand({
  picture,
  make,
}: {
  picture: LoopPicture;
  make(move: LoopMove): Promise<boolean>;
}): ReactNode {
  const text = useMessages(messages);
  const [typed, setTyped] = useState(FIRST_REQUEST);
  const send = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (typed !== '') void make({ kind: 'send', text: typed });
  };
  return (
    <>
      <form className={styles.form} onSubmit={send}>
        <input
          aria-label={text.label}
          value={typed}
          maxLength={picture.form.longestText}
          spellCheck={false}
          autoCapitalize="off"
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" variant="primary">
          {text.send}
        </Button>
        <Button onClick={() => void make({ kind: 'reconnect' })}>{text.reconnect}</Button>
        <p>{text.help}</p>
      </form>
      <ol className={styles.log} aria-label={text.log} aria-live="polite" data-exported>
        {picture.exchanges
          .map((exchange, place) => <ExchangeRow key={place} exchange={exchange} />)
          .reverse()}
      </ol>
    </>
  );
}
