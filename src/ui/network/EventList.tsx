import { memo, type ReactNode } from 'react';
import type { EventPicture } from '../../engine/world/network/picture';
import { defineMessages, formatClock, type Language, useLanguage, useMessages } from '../i18n';
import { bold, code, rich } from '../views/kit';
import { nodeName, withoutPorts } from './names';
import styles from './Network.module.css';
import { PARTS } from './parts';

const messages = defineMessages({
  en: { none: 'Nothing has happened yet.' },
  zh: { none: '还没有发生任何事件。' },
});

const MOST_LISTED = 150;

export function sentenceOf({ source, kind, details, node }: EventPicture, language: Language): ReactNode {
  const named = Object.entries(details).map(
    ([name, value]) => [name, typeof value === 'string' ? withoutPorts(value) : value] as const,
  );
  const sentence = PARTS[source]?.sentences[language][kind];
  if (sentence) return sentence(Object.fromEntries(named), nodeName(node));
  return rich`${bold(nodeName(node))} ${code([kind, ...named.map(([, value]) => value)].join(' '))}`;
}

const Row = memo(
  function Row({ event }: { event: EventPicture }): ReactNode {
    const language = useLanguage();
    const { alarms, reliefs } = PARTS[event.source] ?? {};
    const mood = alarms?.includes(event.kind)
      ? 'alarm'
      : reliefs?.includes(event.kind)
        ? 'relief'
        : undefined;
    return (
      <li data-mood={mood}>
        <time>{formatClock(event.atMs)}</time>
        <span>{sentenceOf(event, language)}</span>
      </li>
    );
  },
  // Every picture brings a new copy of each event.
  ({ event: a }, { event: b }) =>
    a.atMs === b.atMs && a.node === b.node && JSON.stringify(a) === JSON.stringify(b),
);

export function EventList({ events }: { events: EventPicture[] }): ReactNode {
  const text = useMessages(messages);
  if (events.length === 0) return <p className={styles.hint}>{text.none}</p>;
  return (
    <ol className={styles.events}>
      {events.slice(-MOST_LISTED).map((event) => (
        <Row key={event.index} event={event} />
      ))}
    </ol>
  );
}
