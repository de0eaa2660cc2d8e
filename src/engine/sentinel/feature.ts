import { COMMANDS } from '../catalog/commands';
import { SENTINEL_COMMANDS } from '../catalog/groups/sentinel';
import { catalogHelp } from '../commands/help';
import type { Handler } from '../server/call';
import { StartupError } from '../server/config/config';
import type { Feature } from '../server/feature';
import { IDENTITY_HANDLERS } from './commands/identity';
import { announceMonitoring, ORDER_HANDLERS } from './commands/orders';
import { QUERY_HANDLERS } from './commands/queries';
import { SETTING_HANDLERS } from './commands/settings';
import { savedStatements, saveState, stateFileOf } from './saved-state';
import { Sentinel } from './sentinel';
import { applyStatements } from './statements';
import { keepTicking } from './tick';

const HANDLERS = { ...IDENTITY_HANDLERS, ...QUERY_HANDLERS, ...ORDER_HANDLERS, ...SETTING_HANDLERS };

/** A Sentinel is the same server with a different table of commands and one more timer. */
export const SENTINEL_FEATURE: Feature = {
  ownDirectives: ['sentinel'],

  // No node becomes a Sentinel while it runs.
  attach() {},

  start(server, { isSentinel, directives }) {
    const given = directives.filter(([name]) => name.toLowerCase() === 'sentinel').map(([, rest]) => rest);
    if (!isSentinel) {
      if (given.length === 0) return;
      throw new StartupError(`'sentinel ${given[0]}': sentinel directive while not in sentinel mode`);
    }
    const sentinel = new Sentinel(server);
    offerCommands(sentinel);
    // Redis rewrites the very file that it was started with, so what was learnt replaces what was given.
    const saved = savedStatements(sentinel);
    if (saved.length > 0) sentinel.log(`Sentinel state loaded from ${stateFileOf(sentinel)}`);
    applyStatements(sentinel, saved.length > 0 ? saved : given);
    saveState(sentinel);
    sentinel.log(`Sentinel ID is ${sentinel.id}`);
    for (const group of sentinel.groups.values()) announceMonitoring(group);
    keepTicking(sentinel);
  },
};

function offerCommands(sentinel: Sentinel): void {
  const own = new Map<string, Handler>([['sentinel|help', catalogHelp]]);
  for (const [name, handler] of Object.entries(HANDLERS)) own.set(name, (call) => handler(sentinel, call));
  const shared = COMMANDS.filter(({ flags }) => flags.includes('sentinel'));
  sentinel.server.commands.offerOnly([...shared, ...SENTINEL_COMMANDS], own);
}
