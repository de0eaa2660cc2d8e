import type { Role, ThreadPlan } from '../scenario';

export const TAKE_LOCK = ['$ok = SET lock $me NX PX 10000', 'if not $ok: stop'];
export const RELEASE = 'EVAL release.lua 1 lock $me';

/** The lines during which a client believes that it holds the lock. */
export function holding(...lines: string[]): string[] {
  return ['$locked = true', ...lines, '$locked = false'];
}

/** Clients that all run one program. */
export function twins(role: Role, program: readonly string[], names = ['A', 'B']): ThreadPlan[] {
  return names.map((name) => ({ name, role, program }));
}
