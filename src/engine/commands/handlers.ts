import type { Handlers } from '../server/call';
import { BLOCKING_POP_HANDLERS } from './blocking-pops';
import { ACL_HANDLERS } from './acl';
import { BITMAP_HANDLERS } from './bitmaps/bitmaps';
import { CLIENT_HANDLERS } from './client';
import { CLIENT_TRACKING_HANDLERS } from './client-tracking';
import { COMMAND_INFO_HANDLERS } from './command-info';
import { CONFIG_HANDLERS } from './config';
import { CONNECTION_HANDLERS } from './connection';
import { COUNTER_HANDLERS } from './counters';
import { DATABASE_HANDLERS } from './databases';
import { EXPIRY_HANDLERS } from './expiry';
import { GEO_HANDLERS } from './geo/geo';
import { HASH_HANDLERS } from './hashes';
import { HYPERLOGLOG_HANDLERS } from './hyperloglog/hyperloglog';
import { INFO_HANDLERS } from './info/info';
import { KEY_HANDLERS } from './keys';
import { LCS_HANDLERS } from './lcs';
import { LIST_END_HANDLERS } from './list-ends';
import { LIST_HANDLERS } from './lists';
import { LATENCY_HANDLERS } from './latency';
import { MEMORY_HANDLERS } from './memory';
import { OBJECT_HANDLERS } from './object';
import { PUBSUB_HANDLERS } from './pubsub';
import { RANDOM_ELEMENT_HANDLERS } from './random-elements';
import { SCAN_HANDLERS } from './scan';
import { SET_ALGEBRA_HANDLERS } from './set-algebra';
import { SET_HANDLERS } from './sets';
import { SORT_HANDLERS } from './sort/sort';
import { STREAM_HANDLERS } from './streams/handlers';
import { SLOWLOG_HANDLERS } from './slowlog';
import { STANDALONE_HANDLERS } from './standalone';
import { STATUS_HANDLERS } from './status';
import { STRING_HANDLERS } from './strings';
import { SUBSTRING_HANDLERS } from './substrings';
import { TRANSACTION_HANDLERS } from './transactions';
import { ZSET_ALGEBRA_HANDLERS } from './zset-algebra';
import { ZSET_POP_HANDLERS } from './zset-pops';
import { ZSET_RANGE_HANDLERS } from './zset-ranges';
import { ZSET_HANDLERS } from './zsets';

export const HANDLERS: Handlers = {
  ...BLOCKING_POP_HANDLERS,
  ...ACL_HANDLERS,
  ...BITMAP_HANDLERS,
  ...CLIENT_HANDLERS,
  ...CLIENT_TRACKING_HANDLERS,
  ...COMMAND_INFO_HANDLERS,
  ...CONFIG_HANDLERS,
  ...CONNECTION_HANDLERS,
  ...COUNTER_HANDLERS,
  ...DATABASE_HANDLERS,
  ...EXPIRY_HANDLERS,
  ...GEO_HANDLERS,
  ...HASH_HANDLERS,
  ...HYPERLOGLOG_HANDLERS,
  ...INFO_HANDLERS,
  ...KEY_HANDLERS,
  ...LCS_HANDLERS,
  ...LIST_END_HANDLERS,
  ...LIST_HANDLERS,
  ...LATENCY_HANDLERS,
  ...MEMORY_HANDLERS,
  ...OBJECT_HANDLERS,
  ...PUBSUB_HANDLERS,
  ...RANDOM_ELEMENT_HANDLERS,
  ...SCAN_HANDLERS,
  ...SET_ALGEBRA_HANDLERS,
  ...SET_HANDLERS,
  ...SORT_HANDLERS,
  ...STREAM_HANDLERS,
  ...SLOWLOG_HANDLERS,
  ...STANDALONE_HANDLERS,
  ...STATUS_HANDLERS,
  ...STRING_HANDLERS,
  ...SUBSTRING_HANDLERS,
  ...TRANSACTION_HANDLERS,
  ...ZSET_ALGEBRA_HANDLERS,
  ...ZSET_HANDLERS,
  ...ZSET_POP_HANDLERS,
  ...ZSET_RANGE_HANDLERS,
};
