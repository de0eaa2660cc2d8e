import type { Handlers } from '../server/call';
import { CONFIG_HANDLERS } from './config';
import { CONNECTION_HANDLERS } from './connection';
import { COUNTER_HANDLERS } from './counters';
import { DATABASE_HANDLERS } from './databases';
import { EXPIRY_HANDLERS } from './expiry';
import { HASH_HANDLERS } from './hashes';
import { KEY_HANDLERS } from './keys';
import { SCAN_HANDLERS } from './scan';
import { SET_HANDLERS } from './sets';
import { STRING_HANDLERS } from './strings';
import { ZSET_HANDLERS } from './zsets';

/** The commands that a first visit is likely to need. They are in the first load. */
export const EVERYDAY_HANDLERS: Handlers = {
  ...CONFIG_HANDLERS,
  ...CONNECTION_HANDLERS,
  ...COUNTER_HANDLERS,
  ...DATABASE_HANDLERS,
  ...EXPIRY_HANDLERS,
  ...HASH_HANDLERS,
  ...KEY_HANDLERS,
  ...SCAN_HANDLERS,
  ...SET_HANDLERS,
  ...STRING_HANDLERS,
  ...ZSET_HANDLERS,
};
