import type { Bytes } from '../../base/bytes';
import { fail } from '../../base/errors';
import { OK, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import type { Group } from '../group';
import { saveState } from '../saved-state';
import type { Sentinel } from '../sentinel';

/** By declared name, such as `sentinel|masters`. */
export type SentinelHandlers = Readonly<Record<string, (sentinel: Sentinel, call: Call) => Reply>>;

export function groupNamed(sentinel: Sentinel, name: Bytes): Group {
  return sentinel.groups.get(name) ?? fail('ERR No such master with that name');
}

export function saveAndReply(sentinel: Sentinel): Reply {
  return saveState(sentinel) ? OK : fail('ERR Failed to save config file. Check server logs.');
}
