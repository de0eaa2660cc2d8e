import type { Action } from '../engine/world/action';
import { World } from '../engine/world/world';

/** Demos and lessons have worlds of their own, so that they never touch the sandbox. */
export type WorldId = 'sandbox' | 'demo' | 'lesson';

export interface WorldSetup {
  seed: number;
  /** Performed before the learner sees the world. Their replies and frames are dropped. */
  setup?: Action[];
}

const worlds = new Map<WorldId, World>();

/** Replaces the world of this id with a fresh one. */
export function loadWorld(id: WorldId, { seed, setup = [] }: WorldSetup): World {
  const world = new World({ seed });
  for (const action of setup) world.perform(action);
  placeWorld(id, world);
  return world;
}

export function placeWorld(id: WorldId, world: World): void {
  worlds.set(id, world);
}

export function worldOf(id: WorldId): World {
  const world = worlds.get(id);
  if (!world) throw new Error(`The ${id} world has not been loaded.`);
  return world;
}
