import { fail } from '../base/errors';
import { catalogHelp } from '../commands/help';
import { OK } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { clusterOf } from './cluster';
import { REPORT_HANDLERS } from './commands/reports';
import { setSlot } from './commands/setslot';
import type { ClusterHandlers } from './commands/shared';
import { SLOT_HANDLERS } from './commands/slots';
import { TOPOLOGY_HANDLERS } from './commands/topology';
import { migrate } from './migrate/migrate';

function setsClientFlag(flag: 'isAsking' | 'readsFromReplica', isSet: boolean): ClusterHandlers[string] {
  return (_, { client }) => {
    client[flag] = isSet;
    return OK;
  };
}

const ON_CLUSTER_NODES: ClusterHandlers = {
  ...REPORT_HANDLERS,
  ...SLOT_HANDLERS,
  ...TOPOLOGY_HANDLERS,
  'cluster|setslot': setSlot,
  'cluster|help': (_, call) => catalogHelp(call),
  asking: setsClientFlag('isAsking', true),
  readonly: setsClientFlag('readsFromReplica', true),
  readwrite: setsClientFlag('readsFromReplica', false),
};

const GUARDED: Handlers = Object.fromEntries(
  Object.entries(ON_CLUSTER_NODES).map(([name, handler]) => [
    name,
    (call: Call) =>
      handler(clusterOf(call.server) ?? fail('ERR This instance has cluster support disabled'), call),
  ]),
);

export const CLUSTER_HANDLERS: Handlers = { ...GUARDED, migrate };
