import type { Staging } from '../format';
import { KEYSPACE } from '../kit';

/** Who did what first is the point of these lessons, so the stage plays a script from its beginning. */
export const CLIENTS: Staging = { view: 'clients', subject: KEYSPACE, pinned: true, playsEveryMove: true };
