import type { Bytes } from '../base/bytes';
import { SYNTAX_ERROR, wrongArity } from '../base/errors';
import { NULL_ARRAY, type Reply } from '../protocol/reply';
import type { Call, Handler, Handlers } from '../server/call';
import type { ListEnd } from '../structures/quicklist';
import { ListValue } from '../values/list';
import { keyword, nonNegativeArgument, readMultiPop } from './arguments';
import { listed } from './collections';

export const LIST_ENDS = ['left', 'right'] as const;
export const POP_COMMANDS = { left: 'LPOP', right: 'RPOP' };
const PUSH_EVENTS = { left: 'lpush', right: 'rpush' };
const POP_EVENTS = { left: 'lpop', right: 'rpop' };

export function listEndArgument(argument: Bytes): ListEnd {
  const end = keyword(argument);
  if (end !== 'left' && end !== 'right') throw SYNTAX_ERROR;
  return end;
}

function createList(call: Call, key: Bytes): ListValue {
  const list = ListValue.empty(call.keyspace);
  call.db.add(key, list);
  return list;
}

function pushing(end: ListEnd, creates: boolean): Handler {
  return (call) => {
    const { argv } = call;
    const [, key] = argv;
    const list = call.write(key, ListValue) ?? (creates ? createList(call, key) : null);
    if (list === null) return 0;
    for (let index = 2; index < argv.length; index++) list.store.push(end, argv[index]);
    call.modified(key, 'list', PUSH_EVENTS[end], argv.length - 2);
    return list.length;
  };
}

function announcePop(call: Call, key: Bytes, list: ListValue, end: ListEnd, count: number): void {
  call.modified(key, 'list', POP_EVENTS[end], count);
  call.deleteIfEmpty(key, list);
}

export function popOne(call: Call, key: Bytes, list: ListValue, end: ListEnd): Bytes {
  const element = list.store.pop(end);
  announcePop(call, key, list, end, 1);
  return element;
}

function popMany(call: Call, key: Bytes, list: ListValue, end: ListEnd, wanted: number): Reply[] {
  const { store, length } = list;
  const count = Math.min(wanted, length);
  const elements = end === 'left' ? store.slice(0, count) : store.slice(length - 1, count, true);
  store.deleteRange(end === 'left' ? 0 : length - count, count);
  announcePop(call, key, list, end, count);
  return listed(call, elements);
}

/** What LMPOP and BLMPOP do once they have found a key. */
export function popFromList(call: Call, key: Bytes, list: ListValue, end: ListEnd, count: number): Reply {
  const elements = popMany(call, key, list, end, count);
  call.propagateAs([POP_COMMANDS[end], key, String(elements.length)]);
  return [key, elements];
}

function popping(end: ListEnd): Handler {
  return (call) => {
    const { argv } = call;
    if (argv.length > 3) throw wrongArity(call.command.name);
    const count = argv.length === 3 ? nonNegativeArgument(argv[2]) : null;
    const list = call.write(argv[1], ListValue);
    if (count === null) return list === null ? null : popOne(call, argv[1], list, end);
    if (list === null) return NULL_ARRAY;
    return count === 0 ? [] : popMany(call, argv[1], list, end, count);
  };
}

function lmpop(call: Call): Reply {
  const { keys, end, count } = readMultiPop(call.argv, 1, LIST_ENDS);
  for (const key of keys) {
    const list = call.write(key, ListValue);
    if (list !== null) return popFromList(call, key, list, end, count);
  }
  return NULL_ARRAY;
}

/** Moves one element from `source`, the first key's list, to the second key. They may be the same list. */
export function moveElement(call: Call, source: ListValue, from: ListEnd, to: ListEnd): Bytes {
  const [, sourceKey, targetKey] = call.argv;
  const existing = call.write(targetKey, ListValue);
  const element = source.store.pop(from);
  (existing ?? createList(call, targetKey)).store.push(to, element);
  call.modified(targetKey, 'list', PUSH_EVENTS[to], 0);
  announcePop(call, sourceKey, source, from, 1);
  return element;
}

function move(call: Call, from: ListEnd, to: ListEnd): Reply {
  const source = call.write(call.argv[1], ListValue);
  return source === null ? null : moveElement(call, source, from, to);
}

export const LIST_END_HANDLERS: Handlers = {
  lpush: pushing('left', true),
  rpush: pushing('right', true),
  lpushx: pushing('left', false),
  rpushx: pushing('right', false),
  lpop: popping('left'),
  rpop: popping('right'),
  lmpop,
  lmove: (call) => move(call, listEndArgument(call.argv[3]), listEndArgument(call.argv[4])),
  rpoplpush: (call) => move(call, 'right', 'left'),
};
