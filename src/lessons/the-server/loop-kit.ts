import { loopLab } from '../../engine/labs/loop/lab';
import type { Phase, Summary } from '../../engine/labs/loop/picture';
import { DEFAULTS, type Settings } from '../../engine/labs/loop/settings';
import type { Action } from '../../engine/world/action';
import type { Staging } from '../format';
import { KEYSPACE_TABLE } from '../kit';
import type { Seen } from '../seen';

export const LOOP: Staging = { ...KEYSPACE_TABLE, panel: 'loop' };

export type Changes = Partial<Settings>;

/** A run of the event-loop lab. Later changes overrule earlier ones. */
export function run(...changes: Changes[]): Action {
  return loopLab.action({ kind: 'run', changes: Object.assign({}, ...changes) });
}

/** Opens the lab on its raw connection. */
export const CONNECT = loopLab.action({ kind: 'reconnect' });

/** Each line is sent with a CR LF after it. */
export function send(...lines: string[]): Action {
  return loopLab.action({ kind: 'send', text: lines.map((line) => `${line}\\r\\n`).join('') });
}

export function runsOf(seen: Seen): Summary[] {
  return seen.lab(loopLab).runs;
}

/** For a check that follows a script's own run. `back` counts the runs before it. */
export function latest(seen: Seen, back = 0): Summary {
  return runsOf(seen).at(-1 - back)!;
}

/** Those of the run that is drawn. */
export function phasesOf(seen: Seen): Phase[] {
  return seen.lab(loopLab).shown?.trace.phases ?? [];
}

/** Whether a run was made on this scene, with no settings changed but the free ones. */
export function isOn(summary: Summary, scene: Changes, ...free: (keyof Settings)[]): boolean {
  return Object.entries({ ...DEFAULTS, ...scene }).every(([name, value]) => {
    const setting = name as keyof Settings;
    return free.includes(setting) || summary.settings[setting] === value;
  });
}

/** Commands a second, to the two digits that a model can vouch for. */
export function rateOf({ commandsPerSecond }: Summary): number {
  return Number(commandsPerSecond.toPrecision(2));
}

export function worstMs({ latency }: Summary): number {
  return Number(((latency?.worst ?? Infinity) / 1000).toPrecision(2));
}

export function failuresOf({ failures }: Summary): number {
  return Object.values(failures).reduce((sum, count) => sum + count, 0);
}

/** How many times as fast the latest run was as an earlier one. */
export function speedUp(seen: Seen, back = 1): number {
  return latest(seen).commandsPerSecond / latest(seen, back).commandsPerSecond;
}
