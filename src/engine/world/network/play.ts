import { formatReply } from '../../protocol/format-reply';
import type { Action } from '../action';
import { World } from '../world';
import type { NetworkMove } from './move';

// Shorthands for tests.

export type Step = string | number | NetworkMove;

export function actionOf(step: Step): Action {
  if (typeof step === 'number') return { kind: 'advance', ms: step };
  return typeof step === 'string'
    ? { kind: 'command', argv: step.split(' ') }
    : { kind: 'network', move: step };
}

/** Returns what the console prints. A number lets that many milliseconds pass. */
export function play(world: World, ...steps: Step[]): string[] {
  const deliveries = steps.flatMap((step) => world.perform(actionOf(step)).deliveries);
  return deliveries.map(({ reply }) => formatReply(reply, 2));
}

export function worldAfter(...steps: Step[]): World {
  const world = new World({ seed: 1 });
  play(world, ...steps);
  return world;
}

export function lostIn(world: World): string[] {
  return world.networkPicture().ledger.lost.writes.map(({ argv }) => argv.join(' '));
}
