import { debugHandler } from '../commands/debug/debug';
import type { Handlers } from '../server/call';
import { DISK_HANDLERS } from './commands';
import { PERSISTENCE_SUBCOMMANDS } from './debug';
import { DUMP_HANDLERS } from './dump';
import { FUNCTION_DUMP_HANDLERS } from './function-dump';

export const PERSISTENCE_HANDLERS: Handlers = {
  ...DISK_HANDLERS,
  ...DUMP_HANDLERS,
  ...FUNCTION_DUMP_HANDLERS,
  debug: debugHandler(PERSISTENCE_SUBCOMMANDS),
};
