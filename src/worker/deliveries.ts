import { type AbridgedReply, abridgeReply } from '../engine/protocol/abridge-reply';
import type { Delivery } from '../engine/world/outcome';

/** A monitor or subscriber may hear of every request of a workload, far more than a console can paint. */
const MOST_PER_CLIENT = 50;

export interface PageDelivery extends Delivery, AbridgedReply {
  /** How many messages to this client came just before this one, and were left out. */
  skipped: number;
}

/** The latest deliveries to each client, short enough to cross to the page. */
export function deliveriesForPage(deliveries: readonly Delivery[]): PageDelivery[] {
  const totals = new Map<number, number>();
  for (const { client } of deliveries) totals.set(client, (totals.get(client) ?? 0) + 1);
  const toCome = new Map(totals);
  return deliveries.flatMap((delivery) => {
    const left = toCome.get(delivery.client)!;
    toCome.set(delivery.client, left - 1);
    if (left > MOST_PER_CLIENT) return [];
    const skipped = left === MOST_PER_CLIENT ? totals.get(delivery.client)! - left : 0;
    return { ...delivery, ...abridgeReply(delivery.reply), skipped };
  });
}
