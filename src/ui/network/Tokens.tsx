import { type CSSProperties, type ReactNode, useState } from 'react';
import type { MessagePicture, NetworkPicture } from '../../engine/world/network/picture';
import { useMediaQuery } from '../widgets/media';
import { convoysIn, type Flight, FLIGHT_MS, flightsBetween } from './flights';
import { type MapLayout, wireBetween } from './layout';
import styles from './Map.module.css';

const MOST_IN_THE_AIR = 48;
/** A steady stream on one wire gets a label on one token in so many, and dots in between. */
const LABEL_GAP_MS = 450;

interface TokensProps {
  picture: NetworkPicture;
  layout: MapLayout;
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
  return all.slice(-MOST_IN_THE_AIR);
}

/** The messages on the wires. The list of messages offers the same to a keyboard or a screen reader. */
export function Tokens({ picture, layout, isShown, onOpen }: TokensProps): ReactNode {
  const isStill = useMediaQuery('(prefers-reduced-motion: reduce)');
  const [seen, setSeen] = useState({ picture, flights: [] as LabelledFlight[] });
  if (seen.picture !== picture) {
    const added = isStill ? [] : flightsBetween(seen.picture, picture);
    setSeen({
      picture,
      flights: picture.elapsedMs < seen.picture.elapsedMs ? [] : withNewFlights(seen.flights, added),
    });
  }
  const land = (flight: Flight): void =>
    setSeen((state) => ({ ...state, flights: state.flights.filter((other) => other !== flight) }));

  const token = (
    message: MessagePicture,
    label: string,
    style: CSSProperties,
    onLanded?: () => void,
  ): ReactNode => {
    const wire = wireBetween(layout, message.from, message.to);
    return (
      <span
        key={`${message.index} ${onLanded ? 'flying' : 'underway'}`}
        className={styles.token}
        style={{
          ...style,
          offsetPath: `path('${wire}')`,
          visibility: wire && isShown(message) ? undefined : 'hidden',
        }}
        data-fate={message.fate}
        onPointerDown={() => onOpen(message)}
        onAnimationEnd={onLanded}
      >
        {label}
      </span>
    );
  };

  return (
    <div aria-hidden>
      {convoysIn(picture.messages, picture.elapsedMs).map(({ message, count, at }) =>
        token(message, count === 0 ? '' : `${message.label}${count > 1 ? ` +${count - 1}` : ''}`, {
          offsetDistance: `${at * 100}%`,
        }),
      )}
      {seen.flights.map((flight) => {
        const style = {
          offsetDistance: `${flight.from * 100}%`,
          animationDelay: `${flight.delayMs}ms`,
          animationDuration: `${FLIGHT_MS}ms`,
        };
        return token(flight.message, flight.isLabelled ? flight.message.label : '', style, () =>
          land(flight),
        );
      })}
    </div>
  );
}
