import { fail } from '../base/errors';
import type { Reply } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import { SharedInteger } from '../values/string';
import type { Value } from '../values/value';

const SHARED_REFCOUNT = 2 ** 31 - 1;
const SWITCHING_NOTE =
  'Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.';

function aboutValue(answer: (value: Value, call: Call) => Reply): Handler {
  return (call) => {
    const value = call.db.lookup(call.argv[2], 'introspect');
    return value === null ? null : answer(value, call);
  };
}

export function referenceCount(value: Value): number {
  return value instanceof SharedInteger ? SHARED_REFCOUNT : 1;
}

function idleTime(value: Value, { keyspace: { usage } }: Call): number {
  if (usage.tracksFrequency)
    fail(`ERR An LFU maxmemory policy is selected, idle time not tracked. ${SWITCHING_NOTE}`);
  return usage.idleSeconds(value);
}

function frequency(value: Value, { keyspace: { usage } }: Call): number {
  if (!usage.tracksFrequency) {
    fail(`ERR An LFU maxmemory policy is not selected, access frequency not tracked. ${SWITCHING_NOTE}`);
  }
  return usage.frequency(value);
}

export const OBJECT_HANDLERS: Handlers = {
  'object|encoding': aboutValue((value) => value.encoding),
  'object|refcount': aboutValue(referenceCount),
  'object|idletime': aboutValue(idleTime),
  'object|freq': aboutValue(frequency),
};
