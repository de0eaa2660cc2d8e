import type { Handlers } from '../server/call';
import { CONFIG_HANDLERS } from './config';
import { CONNECTION_HANDLERS } from './connection';
import { COUNTER_HANDLERS } from './counters';
import { DATABASE_HANDLERS } from './databases';
import { EXPIRY_HANDLERS } from './expiry';
import { HASH_HANDLERS } from './hashes';
import { KEY_HANDLERS } from './keys';
import { LIST_END_HANDLERS } from './list-ends';
import { LIST_HANDLERS } from './lists';
import { OBJECT_HANDLERS } from './object';
import { SCAN_HANDLERS } from './scan';
import { SET_HANDLERS } from './sets';
import { STRING_HANDLERS } from './strings';
import { SUBSTRING_HANDLERS } from './substrings';
import { TRANSACTION_HANDLERS } from './transactions';
import { ZSET_POP_HANDLERS } from './zset-pops';
import { ZSET_RANGE_HANDLERS } from './zset-ranges';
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
  ...LIST_END_HANDLERS,
  ...LIST_HANDLERS,
  ...OBJECT_HANDLERS,
  ...SCAN_HANDLERS,
  ...SET_HANDLERS,
  ...STRING_HANDLERS,
  ...SUBSTRING_HANDLERS,
  ...TRANSACTION_HANDLERS,
  ...ZSET_POP_HANDLERS,
  ...ZSET_RANGE_HANDLERS,
  ...ZSET_HANDLERS,
};
