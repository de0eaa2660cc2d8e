import type { Bytes } from '../../../engine/base/bytes';
import { isErrorReply } from '../../../engine/protocol/reply';
import { World } from '../../../engine/world/world';

/** Each holds only if the ones before it do, so that one script must earn all three. */
export interface Trial {
  limits: boolean;
  reopens: boolean;
  ignoresRefusals: boolean;
}

export const LIMITER_ARGUMENTS = ['3', '60'];

/** Sends a request at each of these seconds, on an empty server, and spells the answers as in `1110`. */
function answers(source: Bytes, seconds: number[]): string {
  const world = new World({ seed: 1, probed: false });
  let spelled = '';
  for (const [index, second] of seconds.entries()) {
    world.perform({ kind: 'advance', ms: (second - (seconds[index - 1] ?? 0)) * 1000 });
    const argv = ['EVAL', source, '1', 'rate:ana', ...LIMITER_ARGUMENTS];
    const [{ reply }] = world.perform({ kind: 'command', argv }).deliveries;
    // An endless loop is costly to stop, so it is not run again.
    if (isErrorReply(reply)) break;
    spelled += reply === 1 ? '1' : '0';
  }
  return spelled;
}

function runTrial(source: Bytes): Trial {
  const limits = answers(source, [0, 0, 0, 0, 0]) === '11100';
  const reopens = limits && answers(source, [0, 0, 0, 59, 120, 120, 120, 120]) === '11101110';
  const ignoresRefusals = reopens && answers(source, [0, 0, 0, 30, 59, 61]) === '111001';
  return { limits, reopens, ignoresRefusals };
}

let latest: { source: Bytes; trial: Trial } | null = null;

/** Goals are checked after every action, so the latest result is kept. */
export function trialOf(source: Bytes | null): Trial | null {
  if (source === null) return null;
  if (latest?.source !== source) latest = { source, trial: runTrial(source) };
  return latest.trial;
}
