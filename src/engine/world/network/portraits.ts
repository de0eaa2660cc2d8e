import type { Server } from '../../server/server';
import type { PartName, Portrait } from './picture';
import { portrayCluster } from './portraits/cluster';
import { portrayReplication } from './portraits/replication';
import { portraySentinel } from './portraits/sentinel';

/** Null if the node does not use the feature. It only looks, and changes nothing. */
export type Portray = (server: Server) => Portrait | null;

/** Where two say something of the same field, the later one wins. */
export const PORTRAITS: Partial<Record<PartName, Portray>> = {
  replication: portrayReplication,
  sentinel: portraySentinel,
  cluster: portrayCluster,
};
