import type { Handlers } from '../server/call';
import { ACL_HANDLERS } from './acl';
import { BITMAP_HANDLERS } from './bitmaps/bitmaps';
import { BLOCKING_POP_HANDLERS } from './blocking-pops';
import { CLIENT_HANDLERS } from './client';
import { CLIENT_TRACKING_HANDLERS } from './client-tracking';
import { COMMAND_INFO_HANDLERS } from './command-info';
import { CONFIG_HANDLERS } from './config';
import { COUNTER_HANDLERS } from './counters';
import { GEO_HANDLERS } from './geo/geo';
import { HASH_HANDLERS } from './hashes';
import { catalogHelp } from './help';
import { HYPERLOGLOG_HANDLERS } from './hyperloglog/hyperloglog';
import { INFO_HANDLERS } from './info/info';
import { LATENCY_HANDLERS } from './latency';
import { LCS_HANDLERS } from './lcs';
import { LIST_END_HANDLERS } from './list-ends';
import { LIST_HANDLERS } from './lists';
import { MEMORY_HANDLERS } from './memory';
import { MODULE_HANDLERS } from './modules';
import { OBJECT_HANDLERS } from './object';
import { PUBSUB_HANDLERS } from './pubsub';
import { RANDOM_ELEMENT_HANDLERS } from './random-elements';
import { SET_ALGEBRA_HANDLERS } from './set-algebra';
import { SET_HANDLERS } from './sets';
import { SLOWLOG_HANDLERS } from './slowlog';
import { SORT_HANDLERS } from './sort/sort';
import { STATUS_HANDLERS } from './status';
import { STREAM_HANDLERS } from './streams/handlers';
import { SUBSTRING_HANDLERS } from './substrings';
import { TRANSACTION_HANDLERS } from './transactions';
import { ZSET_ALGEBRA_HANDLERS } from './zset-algebra';
import { ZSET_POP_HANDLERS } from './zset-pops';
import { ZSET_RANGE_HANDLERS } from './zset-ranges';

/** The commands whose code is fetched when one of them is first used. */
export const EXTRA_HANDLERS: Handlers = {
  ...ACL_HANDLERS,
  ...BITMAP_HANDLERS,
  ...BLOCKING_POP_HANDLERS,
  ...CLIENT_HANDLERS,
  ...CLIENT_TRACKING_HANDLERS,
  ...COMMAND_INFO_HANDLERS,
  ...CONFIG_HANDLERS,
  ...COUNTER_HANDLERS,
  ...GEO_HANDLERS,
  ...HASH_HANDLERS,
  ...HYPERLOGLOG_HANDLERS,
  ...INFO_HANDLERS,
  ...LATENCY_HANDLERS,
  ...LCS_HANDLERS,
  ...LIST_END_HANDLERS,
  ...LIST_HANDLERS,
  ...MEMORY_HANDLERS,
  ...MODULE_HANDLERS,
  ...OBJECT_HANDLERS,
  ...PUBSUB_HANDLERS,
  ...RANDOM_ELEMENT_HANDLERS,
  ...SET_ALGEBRA_HANDLERS,
  ...SET_HANDLERS,
  ...SLOWLOG_HANDLERS,
  ...SORT_HANDLERS,
  ...STATUS_HANDLERS,
  ...STREAM_HANDLERS,
  ...SUBSTRING_HANDLERS,
  ...TRANSACTION_HANDLERS,
  ...ZSET_ALGEBRA_HANDLERS,
  ...ZSET_POP_HANDLERS,
  ...ZSET_RANGE_HANDLERS,
  'config|help': catalogHelp,
  'object|help': catalogHelp,
};
