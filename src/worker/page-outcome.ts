import type { Outcome } from '../engine/world/outcome';
import type { LoggedAction } from '../engine/world/simulation';
import { deliveriesForPage, type PageDelivery } from './deliveries';

/** An outcome whose replies are short enough to cross to the page, with its entry in the log. */
export interface PageOutcome extends Outcome {
  deliveries: PageDelivery[];
  logged: LoggedAction;
  /** Counted from the end of the world's set-up. */
  logIndex: number;
}

export function pageOutcome(outcome: Outcome, logged: LoggedAction, logIndex: number): PageOutcome {
  const deliveries = deliveriesForPage(outcome.deliveries);
  return { ...outcome, deliveries, logged, logIndex };
}
