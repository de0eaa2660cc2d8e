import type { ReactNode } from 'react';
import type { Phase, ReadyEvent, Turn } from '../../../engine/labs/loop/picture';
import type { Settings } from '../../../engine/labs/loop/settings';
import { formatNumber, useMessages } from '../../i18n';
import { POLL_CALLS } from './labels';
import styles from './ReactorParts.module.css';
import { TRACE_WORDS } from './trace-words';

const HANDLERS = ['acceptTcpHandler', 'readQueryFromClient', 'sendReplyToClient'] as const;
const AFTERWARDS = ['serverCron', 'beforeSleep'] as const;
const MOST_SHOWN_EVENTS = 3;

type Place = (typeof HANDLERS)[number] | (typeof AFTERWARDS)[number] | 'poll';

/** Which of the loop's functions the main thread is in. */
function placeOf({ kind, note, thread }: Phase, turn: Turn): Place | null {
  if (typeof thread === 'string') return null;
  if (kind === 'sleep' || kind === 'poll') return 'poll';
  if (kind === 'accept') return 'acceptTcpHandler';
  if (kind === 'cron' || note === 'by-cron') return 'serverCron';
  if (kind === 'postpone') return 'readQueryFromClient';
  if (note === 'rest-of-reply') return 'sendReplyToClient';
  const isInput = ['read', 'parse', 'execute', 'disk', 'search'].includes(kind);
  return isInput && !turn.postponesReads ? 'readQueryFromClient' : 'beforeSleep';
}

function Part({
  title,
  isActive,
  children,
}: {
  title: string;
  isActive: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <li className={styles.part} aria-current={isActive ? 'step' : undefined}>
      <small>{title}</small>
      <div>{children}</div>
    </li>
  );
}

/** The reactor's four parts, with the ready list of this turn, and what follows the handlers. */
export function ReactorParts({
  phase,
  turn,
  settings,
}: {
  phase: Phase;
  turn: Turn;
  settings: Settings;
}): ReactNode {
  const words = useMessages(TRACE_WORDS);
  const place = placeOf(phase, turn);
  const isHandling = HANDLERS.some((name) => name === place);
  const isCurrent = ({ event, client }: ReadyEvent): boolean =>
    isHandling && (event === 'accept' ? phase.kind === 'accept' : client === phase.client);
  const ready = phase.kind === 'sleep' || place === null ? [] : turn.ready;
  const first = Math.max(0, ready.findIndex(isCurrent) - MOST_SHOWN_EVENTS + 1);
  const shown = ready.slice(first, first + MOST_SHOWN_EVENTS);
  const functions = (names: readonly Place[]): ReactNode =>
    names.map((name) => (
      <code key={name} data-current={name === place}>
        {name}
      </code>
    ));

  return (
    <ol className={styles.parts} aria-label={words.reactor}>
      <Part title={words.parts.sockets} isActive={false}>
        {words.watched(turn.watched)}
      </Part>
      <Part title={words.parts.multiplexer} isActive={place === 'poll'}>
        <code data-current={place === 'poll'}>{POLL_CALLS[settings.waitsWith]}</code>
      </Part>
      <Part title={words.parts.dispatcher} isActive={isHandling}>
        {shown.length === 0 && place !== null && words.noneReady}
        {shown.map((event, index) => (
          <span key={index} className={styles.event} data-current={isCurrent(event)}>
            fd {event.descriptor} {words.events[event.event]}
            {index === shown.length - 1 &&
              turn.readyCount > shown.length &&
              ` +${formatNumber(turn.readyCount - shown.length)}`}
          </span>
        ))}
      </Part>
      <Part title={words.parts.handlers} isActive={isHandling}>
        {functions(HANDLERS)}
      </Part>
      <Part title={words.parts.then} isActive={AFTERWARDS.some((name) => name === place)}>
        {functions(AFTERWARDS)}
      </Part>
    </ol>
  );
}
