import { type ReactNode, useState } from 'react';
import type { MessagePicture, NetworkPicture, Party } from '../../engine/world/network/picture';
import { useMediaQuery } from '../widgets/media';
import { type Flight, FLIGHT_MS, flightsBetween } from './flights';
import { type MapLayout, wireBetween } from './layout';
import styles from './Map.module.css';
import { placeConvoys } from './place-tokens';
import { useUncoveredLabels } from './use-uncovered-labels';

const MOST_IN_THE_AIR = 48;
/** A steady stream on one wire gets a label on one token in so many, and dots in between. */
const LABEL_GAP_MS = 450;

interface TokensProps {
  picture: NetworkPicture;
  layout: MapLayout;
  chosen: Party;
  isShown(message: MessagePicture): boolean;
  onOpen(message: MessagePicture): void;
}

type LabelledFlight = Flight & { isLabelled: boolean };

function withNewFlights(flying: LabelledFlight[], added: Flight[]): LabelledFlight[] {
  const all = flying.filter((flight) => !added.some(({ message }) => message.index === flight.message.index));
  for (const flight of added) {
    const { from, to, label, sentAtMs, isRoutine } = flight.message;
    const isRepeat = all.some(
      ({ message: other, isLabelled }) =>
        isLabelled &&
        other.from === from &&
        other.to === to &&
        other.label === label &&
        sentAtMs - other.sentAtMs < LABEL_GAP_MS,
    );
    all.push({ ...flight, isLabelled: !isRoutine && !isRepeat });
  }
  // Heartbeats far outnumber the rest, and would push every label out of the air before it had set off.
  const spare = [
    ...all.filter(({ isLabelled }) => !isLabelled),
    ...all.filter(({ isLabelled }) => isLabelled),
  ].slice(0, -MOST_IN_THE_AIR);
  return all.filter((flight) => !spare.includes(flight));
}

/** The messages on the wires. The list of messages offers the same to a keyboard or a screen reader. */
export function Tokens({ picture, layout, chosen, isShown, onOpen }: TokensProps): ReactNode {
  const isStill = useMediaQuery('(prefers-reduced-motion: reduce)');
  const [seen, setSeen] = useState({ picture, flights: [] as LabelledFlight[] });
  if (seen.picture !== picture) {
    const added = isStill ? [] : flightsBetween(seen.picture, picture);
    setSeen({
      picture,
      flights: picture.elapsedMs < seen.picture.elapsedMs ? [] : withNewFlights(seen.flights, added),
    });
  }
  const layer = useUncoveredLabels(seen.flights.some(({ isLabelled }) => isLabelled));
  const land = (flight: Flight): void =>
    setSeen((state) => ({ ...state, flights: state.flights.filter((other) => other !== flight) }));

  // Every node keeps calling one that is out of reach, so heartbeats that are held up would dot the whole map.
  const convoys = picture.convoys.filter(
    ({ message, count }) =>
      isShown(message) && (count > 0 || message.fate !== 'held' || message.from === chosen),
  );

  return (
    <div ref={layer} aria-hidden>
      {placeConvoys(convoys, layout, picture.elapsedMs).map(({ message, label, x, y }) => (
        <span
          key={message.index}
          className={styles.token}
          style={{ transform: `translate(${x}px, ${y}px) translate(-50%, -50%)` }}
          data-fate={message.fate}
          onPointerDown={() => onOpen(message)}
        >
          {label}
        </span>
      ))}
      {seen.flights.map((flight) => {
        const { message, from, delayMs, isLabelled } = flight;
        const wire = wireBetween(layout, message.from, message.to);
        return (
          <span
            key={`arrived ${message.index}`}
            className={styles.token}
            style={{
              offsetPath: `path('${wire}')`,
              offsetDistance: `${from * 100}%`,
              animationDelay: `${delayMs}ms`,
              animationDuration: `${FLIGHT_MS}ms`,
              visibility: wire && isShown(message) ? undefined : 'hidden',
            }}
            data-fate={message.fate}
            onPointerDown={() => onOpen(message)}
            onAnimationEnd={() => land(flight)}
          >
            {isLabelled && message.label}
          </span>
        );
      })}
    </div>
  );
}
