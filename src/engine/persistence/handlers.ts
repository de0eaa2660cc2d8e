import { debugHandler } from '../commands/debug/debug';
import type { Handlers } from '../server/call';
import { PERSISTENCE_SUBCOMMANDS } from './debug';
import { DUMP_HANDLERS } from './dump';
import { FUNCTION_DUMP_HANDLERS } from './function-dump';

export const PERSISTENCE_HANDLERS: Handlers = {
  ...DUMP_HANDLERS,
  ...FUNCTION_DUMP_HANDLERS,
  debug: debugHandler(PERSISTENCE_SUBCOMMANDS),
};
