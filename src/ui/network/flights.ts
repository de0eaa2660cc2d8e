import type { MessagePicture, NetworkPicture } from '../../engine/world/network/picture';
import { progressOf } from './place-tokens';

/** A message that has arrived, shown on its way after the fact: its real journey is too short to see. */
export interface Flight {
  message: MessagePicture;
  /** The share of the way at which it was last seen. */
  from: number;
  delayMs: number;
}

export const FLIGHT_MS = 700;
const MOST_FLIGHTS = 16;
const LONGEST_REPLAY_MS = 2500;

function isUnderway({ fate }: MessagePicture): boolean {
  return fate === 'travelling' || fate === 'held';
}

/** What has arrived between two pictures. An answer leaves only once what it answers has been seen to arrive. */
export function flightsBetween(before: NetworkPicture, now: NetworkPicture): Flight[] {
  if (now.elapsedMs <= before.elapsedMs) return [];
  const known = new Map(before.messages.map((message) => [message.index, message]));
  const newest = before.messages.at(-1)?.index ?? -1;
  const arrived = now.messages.filter(({ index, fate }) => {
    const earlier = known.get(index);
    return fate === 'delivered' && (earlier ? isUnderway(earlier) : index > newest);
  });
  const telling = arrived.filter(({ isRoutine }) => !isRoutine).slice(-MOST_FLIGHTS);
  const routine = arrived.filter(({ isRoutine }) => isRoutine).slice(-MOST_FLIGHTS);

  const flights: Flight[] = [];
  for (const message of [...telling, ...routine].sort((a, b) => a.index - b.index)) {
    const causes = flights.filter(
      ({ message: other }) => other.to === message.from && other.arrivesAtMs <= message.sentAtMs,
    );
    const ahead = flights.filter(
      ({ message: other }) => other.from === message.from && other.to === message.to,
    );
    const delayMs = Math.max(
      0,
      ...causes.map((cause) => cause.delayMs + FLIGHT_MS),
      ...ahead.map((other) => other.delayMs + FLIGHT_MS / 2),
    );
    const earlier = known.get(message.index);
    flights.push({ message, from: earlier ? progressOf(earlier, before.elapsedMs) : 0, delayMs });
  }
  const squeeze = Math.min(1, LONGEST_REPLAY_MS / Math.max(1, ...flights.map(({ delayMs }) => delayMs)));
  return flights.map((flight) => ({ ...flight, delayMs: flight.delayMs * squeeze }));
}
