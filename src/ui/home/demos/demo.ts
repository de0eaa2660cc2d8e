import type { ReactNode } from 'react';
import type { ViewName } from '../../../engine/frames/frame';
import type { Action } from '../../../engine/world/action';
import type { Inspection, Query } from '../../../engine/world/query';
import type { PageOutcome } from '../../../worker/api';
import type { Localized } from '../../i18n';
import type { SessionSetup } from '../../state/session';

/** What a demo can do. It only sends actions: all that the learner sees comes from the engine. */
export interface DemoWorld {
  /** Performs the action, and answers once the stage has played it. */
  run: (action: Action) => Promise<PageOutcome>;
  inspect: <View extends ViewName>(query: Query<View>) => Promise<Inspection<View>>;
}

export interface Beat {
  /** What to look for while this part plays. */
  say: Localized<ReactNode>;
  play: (world: DemoWorld) => Promise<unknown>;
}

export interface Demo {
  world: SessionSetup & { view: ViewName };
  beats: Beat[];
}

/** A beat's `play` for a fixed list of actions. */
export function inOrder(...actions: Action[]): Beat['play'] {
  return async (world) => {
    for (const action of actions) await world.run(action);
  };
}
