import { type AbridgedReply, abridgeReply } from '../engine/protocol/abridge-reply';
import type { Action } from '../engine/world/action';
import type { KeyFilter } from '../engine/world/inspect';
import type { Delivery, Outcome, WorldStatus } from '../engine/world/outcome';
import type { Inspection, KeySummary, Query } from '../engine/world/query';
import { lessonCalls, recordInLesson } from './lessons';
import { loadWorld, type WorldId, worldOf, type WorldSetup } from './worlds';

export type { KeyFilter, WorldId, WorldSetup };

/** An outcome whose replies are short enough to cross to the page. */
export interface PageOutcome extends Outcome {
  deliveries: (Delivery & AbridgedReply)[];
}

/** Everything that the page can ask of the worker. */
export const api = {
  ...lessonCalls,

  load(id: WorldId, setup: WorldSetup): WorldStatus {
    return loadWorld(id, setup).status();
  },

  perform(id: WorldId, action: Action): PageOutcome {
    const outcome = worldOf(id).perform(action);
    if (id === 'lesson') recordInLesson(outcome);
    const deliveries = outcome.deliveries.map((delivery) => ({
      ...delivery,
      ...abridgeReply(delivery.reply),
    }));
    return { ...outcome, deliveries };
  },

  inspect(id: WorldId, query: Query): Inspection {
    return worldOf(id).inspect(query);
  },

  keys(id: WorldId, db: number, filter: KeyFilter): KeySummary[] {
    return worldOf(id).keys(db, filter);
  },
};

export type Api = typeof api;
