import type { LoneNode } from '../lone-node';
import { Ledger } from './ledger';
import { WorldNetwork } from './network';

export { checkMove } from './check-move';
export { pictureOfLoneNode } from './deployment';

/** Starts to keep the ledger of a new node. Returns the way to give that node a network, when its time comes. */
export function prepareNetwork(lone: LoneNode): () => WorldNetwork {
  const ledger = new Ledger();
  ledger.watch(1, lone.shown.server);
  return () => {
    const network = new WorldNetwork(lone, ledger);
    // A restart must have room for all that the node held.
    network.deployment.site.capacityBytes = lone.shown.server.host.capacityBytes;
    return network;
  };
}
