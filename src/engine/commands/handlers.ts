import type { Handlers } from '../server/call';
import { CONNECTION_HANDLERS } from './connection';
import { DATABASE_HANDLERS } from './databases';
import { EXPIRY_HANDLERS } from './expiry';
import { KEY_HANDLERS } from './keys';
import { SCAN_HANDLERS } from './scan';
import { STRING_HANDLERS } from './strings';
import { ZSET_HANDLERS } from './zsets';

/** The commands that a first reply is likely to need. They are in the first load. */
export const EVERYDAY_HANDLERS: Handlers = {
  ...CONNECTION_HANDLERS,
  ...DATABASE_HANDLERS,
  ...EXPIRY_HANDLERS,
  ...KEY_HANDLERS,
  ...SCAN_HANDLERS,
  ...STRING_HANDLERS,
  ...ZSET_HANDLERS,
};
