import { fail } from '../base/errors';
import type { Handler, Handlers } from '../server/call';
import { catalogHelp } from './help';
import { cannot } from './unavailable';

function refusing(error: string): Handler {
  return () => fail(error);
}

/** They answer as a Redis without modules does, up to the point where it would load one. */
export const MODULE_HANDLERS: Handlers = {
  'module|list': () => [],
  'module|load': refusing(cannot('load modules, which are native code')),
  'module|loadex': refusing(cannot('load modules, which are native code')),
  'module|unload': refusing('ERR Error unloading module: no such module with that name'),
  'module|help': catalogHelp,
};
