import { debugHandler } from '../commands/debug/debug';
import type { Handlers } from '../server/call';
import { PERSISTENCE_SUBCOMMANDS } from './debug';
import { DUMP_HANDLERS } from './dump';

export const PERSISTENCE_HANDLERS: Handlers = {
  ...DUMP_HANDLERS,
  debug: debugHandler(PERSISTENCE_SUBCOMMANDS),
};
