import type { ReactNode } from 'react';
import { quote } from '../../engine/protocol/split-arguments';
import type { MessagePicture, Party, Topic } from '../../engine/world/network/picture';
import {
  defineMessages,
  formatByteSize,
  formatClock,
  formatDuration,
  useLanguage,
  useMessages,
} from '../i18n';
import { IconButton } from '../widgets/Button';
import { Select } from '../widgets/Select';
import { APPLICATION } from './layout';
import { MESSAGES } from './messages';
import { nodeName } from './names';
import styles from './Network.module.css';

const messages = defineMessages({
  en: {
    topic: 'Kind of message',
    all: 'All kinds',
    routine: 'Heartbeats',
    onlyOf: (node: string) => `Only ${node}`,
    none: 'No recent message fits.',
    close: 'Close the message',
    fates: { travelling: 'on its way', held: 'held up', delivered: 'delivered', dropped: 'lost' },
    took: (time: string) => `after ${time}`,
    tcp: 'TCP’s own signal, which opens or closes a connection. It carries no data.',
  },
  zh: {
    topic: '消息类别',
    all: '全部类别',
    routine: '心跳',
    onlyOf: (node) => `只看 ${node}`,
    none: '最近没有符合条件的消息。',
    close: '关闭消息',
    fates: { travelling: '传输中', held: '受阻', delivered: '已送达', dropped: '已丢失' },
    took: (time) => `耗时 ${time}`,
    tcp: 'TCP 自己用来建立或关闭连接的信号，不带数据。',
  },
});

const MOST_LISTED = 60;

export interface MessageFilter {
  topic: Topic | '';
  /** In the list. On the map they are mere dots, and always shown. */
  listsRoutine: boolean;
  isOfChosenOnly: boolean;
}

export const NO_FILTER: MessageFilter = { topic: '', listsRoutine: false, isOfChosenOnly: false };

export function passes({ topic, from, to }: MessagePicture, filter: MessageFilter, chosen: Party): boolean {
  return (
    (filter.topic === '' || topic === filter.topic) &&
    (!filter.isOfChosenOnly || from === chosen || to === chosen)
  );
}

function usePartyName(): (party: Party) => string {
  const { application } = useMessages(MESSAGES);
  return (party) => (party === APPLICATION ? application : nodeName(party));
}

export function MessageFilters(props: {
  filter: MessageFilter;
  chosen: Party;
  onChange(filter: MessageFilter): void;
}): ReactNode {
  const { filter, chosen, onChange } = props;
  const text = useMessages(messages);
  const { topics } = useMessages(MESSAGES);
  const nameOf = usePartyName();
  const toggle = (name: 'listsRoutine' | 'isOfChosenOnly', label: string): ReactNode => (
    <label>
      <input
        type="checkbox"
        checked={filter[name]}
        onChange={(event) => onChange({ ...filter, [name]: event.target.checked })}
      />
      {label}
    </label>
  );
  return (
    <div className={styles.filters}>
      <Select
        aria-label={text.topic}
        value={filter.topic}
        onChange={(event) => onChange({ ...filter, topic: event.target.value as Topic })}
      >
        <option value="">{text.all}</option>
        {Object.entries(topics).map(([topic, label]) => (
          <option key={topic} value={topic}>
            {label}
          </option>
        ))}
      </Select>
      {toggle('listsRoutine', text.routine)}
      {toggle('isOfChosenOnly', text.onlyOf(nameOf(chosen)))}
    </div>
  );
}

export function MessageList({
  listed,
  onOpen,
}: {
  listed: MessagePicture[];
  onOpen(message: MessagePicture): void;
}): ReactNode {
  const text = useMessages(messages);
  const nameOf = usePartyName();
  if (listed.length === 0) return <p className={styles.hint}>{text.none}</p>;
  return (
    <ol className={styles.messages}>
      {listed.slice(-MOST_LISTED).map((message) => (
        <li key={message.index}>
          <button data-fate={message.fate} onClick={() => onOpen(message)}>
            <time>{formatClock(message.sentAtMs)}</time>{' '}
            <span>
              {nameOf(message.from)} → {nameOf(message.to)}
            </span>{' '}
            <code>{message.label}</code> {message.fate !== 'delivered' && <em>{text.fates[message.fate]}</em>}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function OpenedMessage({ message, onClose }: { message: MessagePicture; onClose(): void }): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const nameOf = usePartyName();
  const { from, to, label, bytes, length, fate, sentAtMs, arrivesAtMs } = message;
  return (
    <section className={styles.opened} aria-label={label} aria-live="polite">
      <header>
        <p>
          <strong>{label}</strong> {nameOf(from)} → {nameOf(to)}
          <br />
          {formatByteSize(length)} · {text.fates[fate]}{' '}
          {fate === 'delivered' && text.took(formatDuration(arrivesAtMs - sentAtMs, language))}
        </p>
        <IconButton icon="cross" label={text.close} onClick={onClose} />
      </header>
      {length === 0 ? (
        <p>{text.tcp}</p>
      ) : (
        <pre tabIndex={0}>
          {bytes.split('\r\n').map((line, index, lines) => (
            <span key={index}>
              {quote(line).slice(1, -1).replaceAll('\\"', '"')}
              {index < lines.length - 1 && <i>\r\n</i>}
            </span>
          ))}
          {length > bytes.length && '…'}
        </pre>
      )}
    </section>
  );
}
