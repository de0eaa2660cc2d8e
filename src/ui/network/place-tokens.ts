import type { Convoy, MessagePicture } from '../../engine/world/network/picture';
import { COLUMN_EM } from '../views/kit';
import { curveBetween, type MapLayout, type Point, pointOn } from './layout';

/** Messages that have yet to arrive on one wire, drawn as one. Without a label it is a dot. */
export interface PlacedConvoy extends Point {
  message: MessagePicture;
  label: string;
}

const LABEL = { fontSize: 10, padding: 14, height: 19 };
/** Nearer to a card, the tokens of its several wires would cover each other. */
const [EARLIEST, LATEST] = [0.3, 0.7];
/** Where along its wire a label may go instead, if its own place is taken. */
const DETOURS = [0, 0.08, -0.08, 0.16, -0.16, 0.24];

/** The share of its wire at which a message is drawn. */
export function progressOf({ fate, sentAtMs, arrivesAtMs }: MessagePicture, nowMs: number): number {
  const share = fate === 'held' ? 0 : (nowMs - sentAtMs) / (arrivesAtMs - sentAtMs);
  return EARLIEST + Math.max(0, Math.min(1, share)) * (LATEST - EARLIEST);
}

export function widthOf(label: string): number {
  return label.length * LABEL.fontSize * COLUMN_EM + LABEL.padding;
}

/** No label covers another. One for which there is no room becomes a dot. */
export function placeConvoys(convoys: Convoy[], layout: MapLayout, nowMs: number): PlacedConvoy[] {
  const placed: PlacedConvoy[] = [];
  for (const { message, count } of convoys) {
    const curve = curveBetween(layout, message.from, message.to);
    if (curve === null) continue;
    const label = count === 0 ? '' : `${message.label}${count > 1 ? ` +${count - 1}` : ''}`;
    const places = DETOURS.map((detour) => pointOn(curve, progressOf(message, nowMs) + detour));
    const covers = ({ x, y }: Point, other: PlacedConvoy): boolean =>
      other.label !== '' &&
      Math.abs(other.y - y) < LABEL.height &&
      Math.abs(other.x - x) < (widthOf(label) + widthOf(other.label)) / 2;
    const free =
      label === '' ? undefined : places.find((place) => !placed.some((other) => covers(place, other)));
    placed.push({ message, label: free ? label : '', ...(free ?? places[0]) });
  }
  return placed;
}
