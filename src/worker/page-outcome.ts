import { type AbridgedReply, abridgeReply } from '../engine/protocol/abridge-reply';
import type { Delivery, Outcome } from '../engine/world/outcome';
import type { LoggedAction } from '../engine/world/simulation';

/** An outcome whose replies are short enough to cross to the page, with its entry in the log. */
export interface PageOutcome extends Outcome {
  deliveries: (Delivery & AbridgedReply)[];
  logged: LoggedAction;
  /** Counted from the end of the world's set-up. */
  logIndex: number;
}

export function pageOutcome(outcome: Outcome, logged: LoggedAction, logIndex: number): PageOutcome {
  const deliveries = outcome.deliveries.map((delivery) => ({ ...delivery, ...abridgeReply(delivery.reply) }));
  return { ...outcome, deliveries, logged, logIndex };
}
