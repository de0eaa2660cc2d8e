import { memo, type ReactNode, useState } from 'react';
import type { EventPicture } from '../../engine/world/network/picture';
import { defineMessages, formatClock, type Language, useLanguage, useMessages } from '../i18n';
import { bold, code, rich } from '../views/kit';
import { nodeName, withoutPorts } from './names';
import styles from './Network.module.css';
import { PARTS } from './parts';

const messages = defineMessages({
  en: {
    none: 'Nothing has happened yet.',
    more: (count: number) => `and ${count} more like it`,
    setUp: 'The events of the set-up',
  },
  zh: {
    none: '还没有发生任何事件。',
    more: (count) => `还有 ${count} 条类似事件`,
    setUp: '搭建过程中的事件',
  },
});

const MOST_LISTED = 100;
/** So many events of one kind within this time are folded into the first, as when every node hears the same news. */
const SHORTEST_FOLDED_RUN = 4;
const RUN_MS = 1000;

export function sentenceOf({ source, kind, details, node }: EventPicture, language: Language): ReactNode {
  const named = Object.entries(details).map(
    ([name, value]) => [name, typeof value === 'string' ? withoutPorts(value) : value] as const,
  );
  const sentence = PARTS[source]?.sentences[language][kind];
  if (sentence) return sentence(Object.fromEntries(named), nodeName(node));
  return rich`${bold(nodeName(node))} ${code([kind, ...named.map(([, value]) => value)].join(' '))}`;
}

/** The one that "Next event" stops for. Bookkeeping may follow it in the same instant. */
export function latestOf(events: EventPicture[]): EventPicture | undefined {
  return events.findLast(({ isMinor }) => !isMinor);
}

/** The latest event always stands alone, or a jump to it would seem to have done nothing. */
function runsIn(events: EventPicture[]): EventPicture[][] {
  const runs: EventPicture[][] = [];
  const latest = latestOf(events);
  for (const event of events.filter((each) => each !== latest)) {
    const run = runs.findLast(([{ source, kind }]) => source === event.source && kind === event.kind);
    if (run && event.atMs - run[0].atMs < RUN_MS) run.push(event);
    else runs.push([event]);
  }
  return [...runs, latest ? [latest] : []]
    .flatMap((run) => (run.length >= SHORTEST_FOLDED_RUN ? [run] : run.map((event) => [event])))
    .sort(([a], [b]) => a.index - b.index);
}

const Run = memo(
  function Run({ events, isLatest }: { events: EventPicture[]; isLatest: boolean }): ReactNode {
    const text = useMessages(messages);
    const language = useLanguage();
    const [isUnfolded, setUnfolded] = useState(false);
    const [{ source, kind, isMinor }] = events;
    const { alarms, reliefs } = PARTS[source] ?? {};
    const mood = alarms?.includes(kind) ? 'alarm' : reliefs?.includes(kind) ? 'relief' : undefined;
    const isLong = events.length > 1;
    return (isLong && !isUnfolded ? events.slice(0, 1) : events).map((event, index) => (
      <li key={event.index} data-mood={mood} data-minor={isMinor} data-latest={isLatest}>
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
  (before, now) => JSON.stringify(before) === JSON.stringify(now),
);

/** Dozens of events lead up to a finished set-up. Listed unasked, they would bury what the learner then causes. */
function setUpEventsIn(events: EventPicture[]): EventPicture[] {
  const end = events.findLast(({ kind }) => kind === 'set-up');
  if (end === undefined) return [];
  return events.filter(({ index }) => index >= Number(end.details.firstIndex) && index < end.index);
}

export function EventList({ events }: { events: EventPicture[] }): ReactNode {
  const text = useMessages(messages);
  const [showsSetUp, setShowsSetUp] = useState(false);
  if (events.length === 0) return <p className={styles.hint}>{text.none}</p>;
  const latest = latestOf(events);
  const ofSetUp = setUpEventsIn(events);
  return (
    <ol className={styles.events}>
      {ofSetUp.length > 0 && (
        <li>
          <button aria-expanded={showsSetUp} onClick={() => setShowsSetUp(!showsSetUp)}>
            {text.setUp}
          </button>
        </li>
      )}
      {runsIn(showsSetUp ? events : events.filter((event) => !ofSetUp.includes(event)))
        .slice(-MOST_LISTED)
        .map((run) => (
          <Run key={run[0].index} events={run} isLatest={run[0] === latest} />
        ))}
    </ol>
  );
}
