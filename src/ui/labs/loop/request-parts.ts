import type { Phase, Request } from '../../../engine/labs/loop/picture';

export const PART_MEANINGS = {
  pool: 'expired',
  connecting: 'new',
  socket: 'expired',
  served: 'examined',
} as const;

type Part = [name: keyof typeof PART_MEANINGS, from: number, to: number];

/** In microseconds. The loop's own chores between two phases are not worth calling a wait. */
const SHORTEST_WAIT = 1;

/** The stretches of a request in which it is not simply on its way. `phases` are those spent on its client. */
export function partsOf(request: Request, phases: Phase[], oneWay: number): Part[] {
  const { start, end, outcome, borrowedAt, sentAt, readAt } = request;
  const parts: Part[] = [
    ['pool', start, borrowedAt ?? end],
    ['connecting', borrowedAt ?? end, sentAt ?? end],
  ];
  if (sentAt === null || outcome === 'rejected') return parts;

  const leftAt = outcome === 'ok' || outcome === 'error' ? end - oneWay : end;
  const work = readAt === null ? [] : phases.filter((phase) => phase.end > readAt && phase.start < leftAt);
  let waitingSince = sentAt + oneWay;
  for (const phase of work) {
    const latest = parts.at(-1)!;
    const until = Math.min(phase.end, leftAt);
    if (latest[0] === 'served' && phase.start - waitingSince < SHORTEST_WAIT) latest[2] = until;
    else parts.push(['socket', waitingSince, phase.start], ['served', phase.start, until]);
    waitingSince = until;
  }
  return [...parts, ['socket', waitingSince, leftAt]];
}
