import type { Handlers } from '../../server/call';
import { STREAM_CLAIM_HANDLERS } from './claims';
import { STREAM_GROUP_HANDLERS } from './groups';
import { STREAM_INFO_HANDLERS } from './info';
import { STREAM_PENDING_HANDLERS } from './pending';
import { STREAM_RANGE_HANDLERS } from './ranges';
import { STREAM_READ_HANDLERS } from './reads';
import { STREAM_WRITE_HANDLERS } from './writes';

export const STREAM_HANDLERS: Handlers = {
  ...STREAM_CLAIM_HANDLERS,
  ...STREAM_GROUP_HANDLERS,
  ...STREAM_INFO_HANDLERS,
  ...STREAM_PENDING_HANDLERS,
  ...STREAM_RANGE_HANDLERS,
  ...STREAM_READ_HANDLERS,
  ...STREAM_WRITE_HANDLERS,
};
