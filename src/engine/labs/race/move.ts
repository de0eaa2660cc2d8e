import * as v from 'valibot';
import { checkLimit } from '../../base/limit-error';
import { SCENARIO_NAMES, type ScenarioName } from './scenarios';
import { SCRIPT_NAMES, type ScriptName } from './scripts';
import { MOST_STATES } from './search';
import { type Bounds, FAULTS, type Turn } from './turn';

export const LIMITS = { turns: 200, faults: 3, scriptLength: 4000, states: MOST_STATES };

export type RaceMove =
  | { kind: 'open'; scenario: ScenarioName }
  /** Keeps the first `after` turns of the schedule, all of them by default, and adds these. */
  | { kind: 'schedule'; turns: Turn[]; after?: number }
  /** Replaces a Lua script, and starts the schedule again. A lesson's draft takes the original's place too. */
  | { kind: 'edit'; script: ScriptName; source: string; isDraft?: boolean }
  /** Searches from the scenario's start. One that is still running afterwards needs `continue` or `cancel`. */
  | { kind: 'search'; bounds?: Bounds }
  | { kind: 'continue' | 'cancel' };

const NAME = v.pipe(v.string(), v.maxLength(20));
const COUNT = v.pipe(v.number(), v.integer());

const TURN = v.variant('kind', [
  v.strictObject({ kind: v.literal('step'), thread: NAME }),
  v.strictObject({ kind: v.picklist(['pause', 'resume', 'crash']), client: NAME }),
  v.strictObject({ kind: v.picklist(['stop', 'restart']), node: COUNT }),
  v.strictObject({ kind: v.picklist(['pass', 'replicate', 'failover', 'partition', 'heal']) }),
]);

const MOVE = v.variant('kind', [
  v.object({ kind: v.literal('open'), scenario: v.picklist(SCENARIO_NAMES) }),
  v.object({ kind: v.literal('schedule'), turns: v.array(TURN), after: v.optional(COUNT) }),
  v.object({
    kind: v.literal('edit'),
    script: v.picklist(SCRIPT_NAMES),
    source: v.string(),
    isDraft: v.optional(v.boolean()),
  }),
  v.object({ kind: v.literal('search'), bounds: v.optional(v.record(v.picklist(FAULTS), COUNT)) }),
  v.object({ kind: v.picklist(['continue', 'cancel']) }),
]);

export function checkMove(unchecked: unknown): void {
  const { success, output: move } = v.safeParse(MOVE, unchecked);
  if (!success) throw new RangeError('The race lab has no such move');
  if (move.kind === 'edit') checkLimit('characters', move.source.length, 0, LIMITS.scriptLength);
  if (move.kind === 'schedule') {
    checkLimit('turns', move.turns.length, 0, LIMITS.turns);
    checkLimit('turns', move.after, 0, LIMITS.turns);
  }
  if (move.kind === 'search') {
    for (const fault of FAULTS) checkLimit(fault, move.bounds?.[fault], 0, LIMITS.faults);
  }
}
