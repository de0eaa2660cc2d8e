import { memo, type ReactNode, useState } from 'react';
import type { EventPicture } from '../../engine/world/network/picture';
import { defineMessages, formatClock, type Language, useLanguage, useMessages } from '../i18n';
import { bold, code, rich } from '../views/kit';
import { nodeName, withoutPorts } from './names';
import styles from './Network.module.css';
import { PARTS } from './parts';

const messages = defineMessages({
  en: { none: 'Nothing has happened yet.', more: (count: number) => `and ${count} more like it` },
  zh: { none: '还没有发生任何事件。', more: (count) => `还有 ${count} 条类似事件` },
});

const MOST_LISTED = 100;
/** Events of one kind that follow each other this closely are folded into the first. */
const RUN_MS = 1000;
const SHORTEST_FOLDED_RUN = 3;

export function sentenceOf({ source, kind, details, node }: EventPicture, language: Language): ReactNode {
  const named = Object.entries(details).map(
    ([name, value]) => [name, typeof value === 'string' ? withoutPorts(value) : value] as const,
  );
  const sentence = PARTS[source]?.sentences[language][kind];
  if (sentence) return sentence(Object.fromEntries(named), nodeName(node));
  return rich`${bold(nodeName(node))} ${code([kind, ...named.map(([, value]) => value)].join(' '))}`;
}

function runsIn(events: EventPicture[]): EventPicture[][] {
  const runs: EventPicture[][] = [];
  for (const event of events) {
    const first = runs.at(-1)?.[0];
    const isAlike =
      first?.source === event.source && first.kind === event.kind && event.atMs - first.atMs < RUN_MS;
    if (isAlike) runs.at(-1)!.push(event);
    else runs.push([event]);
  }
  return runs;
}

const Run = memo(
  function Run({ events }: { events: EventPicture[] }): ReactNode {
    const text = useMessages(messages);
    const language = useLanguage();
    const [isUnfolded, setUnfolded] = useState(false);
    const [{ source, kind, isMinor }] = events;
    const { alarms, reliefs } = PARTS[source] ?? {};
    const mood = alarms?.includes(kind) ? 'alarm' : reliefs?.includes(kind) ? 'relief' : undefined;
    const isLong = events.length >= SHORTEST_FOLDED_RUN && mood !== 'alarm';
    return (isLong && !isUnfolded ? events.slice(0, 1) : events).map((event, index) => (
      <li key={event.index} data-mood={mood} data-minor={isMinor}>
        <time>{formatClock(event.atMs)}</time>
        <span>
          {sentenceOf(event, language)}
          {isLong && index === 0 && (
            <button aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
              {text.more(events.length - 1)}
            </button>
          )}
        </span>
      </li>
    ));
  },
  // Every picture brings a new copy of each event.
  (before, now) => JSON.stringify(before.events) === JSON.stringify(now.events),
);

export function EventList({ events }: { events: EventPicture[] }): ReactNode {
  const text = useMessages(messages);
  if (events.length === 0) return <p className={styles.hint}>{text.none}</p>;
  return (
    <ol className={styles.events}>
      {runsIn(events)
        .slice(-MOST_LISTED)
        .map((run) => (
          <Run key={run[0].index} events={run} />
        ))}
    </ol>
  );
}
