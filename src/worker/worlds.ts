import type { Action } from '../engine/world/action';
import { World } from '../engine/world/world';

/** Demos, lessons and what others have shared have worlds of their own, so that they never touch the sandbox. */
export type WorldId = 'sandbox' | 'demo' | 'lesson' | 'drill' | 'reference' | 'shared';

export interface WorldSetup {
  seed: number;
  /** Performed before the learner sees the world. Their replies and frames are dropped. */
  setup?: Action[];
}

interface Place {
  world: World;
  /** How many entries of its log were there before the learner saw it. */
  setupLength: number;
  /** A copy at an earlier moment, while the timeline visits one. */
  past: World | null;
  /** How long its slow actions took here. */
  replayMs: number;
}

const places = new Map<WorldId, Place>();

/** Replaces the world of this id with a fresh one. */
export function loadWorld(id: WorldId, { seed, setup = [] }: WorldSetup): World {
  const world = new World({ seed });
  for (const action of setup) world.perform(action);
  placeWorld(id, world);
  return world;
}

export function placeWorld(id: WorldId, world: World): void {
  places.set(id, { world, setupLength: world.log.length, past: null, replayMs: 0 });
}

export function placeOf(id: WorldId): Place {
  const place = places.get(id);
  if (!place) throw new Error(`The ${id} world has not been loaded.`);
  return place;
}

/** Anything quicker is mostly the making of frames, which a replay spares. */
const SLOW_MS = 50;

/** Acts on the present world, and counts the time towards what a replay of it will take. */
export function timed<Result>(id: WorldId, act: (world: World) => Result): Result {
  const place = placeOf(id);
  const startedAt = Date.now();
  const result = act(place.world);
  const tookMs = Date.now() - startedAt;
  if (tookMs >= SLOW_MS) place.replayMs += tookMs;
  return result;
}

/** The world to look at: the present, unless the timeline is visiting the past. */
export function worldOf(id: WorldId): World {
  const { world, past } = placeOf(id);
  return past ?? world;
}
