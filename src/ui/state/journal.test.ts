import { expect, test } from 'vitest';
import type { LoggedAction } from '../../engine/world/simulation';
import { Journal } from './journal';

const move = (lab: string, kind: string): LoggedAction => ({ kind: 'lab', lab, move: { kind } });
const CLOCK: LoggedAction = { kind: 'run-until', elapsedMicros: 1000, request: null };
const COMMAND: LoggedAction = { kind: 'command', argv: ['PING'] };

function journalOf(...log: LoggedAction[]): Journal {
  const journal = new Journal();
  journal.write(0, log);
  return journal;
}

test('a long search is one stop, although the clock runs between its stretches', () => {
  const stretch = move('race', 'continue');
  const journal = journalOf(move('race', 'search'), stretch, CLOCK, stretch, CLOCK, COMMAND);
  expect(journal.stops).toEqual([0, 5]);
  expect([0, 5].map((stop) => journal.endOf(stop))).toEqual([3, 5]);
});

test('a run that goes on after something else is a stop of its own', () => {
  const stretch = move('traffic', 'continue');
  const journal = journalOf(move('traffic', 'run'), COMMAND, stretch, stretch, move('race', 'open'), stretch);
  expect(journal.stops).toEqual([0, 1, 2, 4, 5]);
  expect(journal.endOf(2)).toBe(3);
});
